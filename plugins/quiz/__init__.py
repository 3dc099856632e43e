"""Quizzes: a bank of questions, taking them, grading answer vectors and item analysis."""
