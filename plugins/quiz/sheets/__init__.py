"""Tables of answers: a row a student, a column a question."""
