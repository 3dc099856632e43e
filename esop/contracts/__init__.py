"""What a language or a checker implements. Plugins import from here and from nowhere else."""

from esop.contracts import crashes
from esop.contracts.checker import Check, Checker
from esop.contracts.language import (
    SHORTCUT,
    Build,
    Command,
    Habit,
    Language,
    Recipe,
    Shortcut,
    Toolchain,
)
from esop.contracts.phrase import InputError, Note, Phrase
from esop.contracts.verdict import Verdict

__all__ = [
    "SHORTCUT",
    "Build",
    "Check",
    "Checker",
    "Command",
    "Habit",
    "InputError",
    "Language",
    "Note",
    "Phrase",
    "Recipe",
    "Shortcut",
    "Toolchain",
    "Verdict",
    "crashes",
]
