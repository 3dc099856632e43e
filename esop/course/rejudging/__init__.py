"""Judging submissions again after a passport has changed: start, preview, apply and undo."""
