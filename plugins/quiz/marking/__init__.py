"""What staff do with attempts: results, marks for answers, and regrading."""
