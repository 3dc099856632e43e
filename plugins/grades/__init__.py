"""Forecasting grades from a table or from a course's own record; see docs/grades.md."""
