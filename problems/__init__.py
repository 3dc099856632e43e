"""The starter course: one folder a problem, named by the problem's code."""

COURSE: tuple[str, ...] = ("sum",)
"""The codes of the problems, in teaching order."""
