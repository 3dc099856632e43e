"""Forecasts for a course: what they learn from, the chore that makes them, and their page."""
