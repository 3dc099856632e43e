"""The built-in checkers: each compares a program's output with the answer."""
