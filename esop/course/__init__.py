"""People, assignments and submissions: what is stored, and who may see or change it."""
