"""A course's stored questions."""
