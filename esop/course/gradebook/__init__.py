"""Totals and grades, columns for work marked elsewhere, and the ways marks go in and out."""
