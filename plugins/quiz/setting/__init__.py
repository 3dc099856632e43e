"""Setting a quiz: its questions, its rules and extra time."""
