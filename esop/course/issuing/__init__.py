"""Issuing problems to a course: terms, variants, extensions, and runs that are no attempts."""
