"""The problem bank and the passport editor."""
