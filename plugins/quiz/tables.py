"""All the plugin's tables. Each part keeps its own."""

from esop.plugins.quiz.bank import tables as bank

__all__ = ["bank"]
