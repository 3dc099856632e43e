"""A question by itself: its model, its scoring and how it is shown. No database is here."""
