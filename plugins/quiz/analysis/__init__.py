"""Item analysis: which questions work, and which may have a wrong key."""
