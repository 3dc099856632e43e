"""All the plugin's tables. Each part keeps its own."""

from esop.plugins.quiz.analysis import tables as analysis
from esop.plugins.quiz.bank import tables as bank
from esop.plugins.quiz.grading import tables as grading
from esop.plugins.quiz.setting import tables as setting
from esop.plugins.quiz.taking import tables as taking

__all__ = ["analysis", "bank", "grading", "setting", "taking"]
