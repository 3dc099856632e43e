"""Which files are pictures that are safe to show. It needs no database."""

from esop.passport.pictures import picture_type

__all__ = ["picture_type"]
