"""ESOP: a program-assessment server for teaching."""
