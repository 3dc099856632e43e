"""Markdown and formulas as safe HTML, as in a problem's statement."""

from esop.web.statements import render_statement

__all__ = ["render_statement"]
