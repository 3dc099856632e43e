"""Looking over one student's work: comments, the teacher's mark, appeals and the log."""
