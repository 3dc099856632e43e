"""Forecasts of who will fail: a count at the next checkpoint, and each student's risk."""
