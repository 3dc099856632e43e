"""A test taken on paper becomes a quiz, with one handed-in attempt a student."""
