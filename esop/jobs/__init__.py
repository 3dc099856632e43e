"""Claiming and running job rows, and keeping the processes that do so alive."""
