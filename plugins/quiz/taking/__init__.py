"""Taking a quiz: dealing its questions, saving answers, and handing in."""
