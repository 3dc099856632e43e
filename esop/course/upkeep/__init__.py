"""A course as a whole: its settings, its copy for a new term, and one student's data in it."""
