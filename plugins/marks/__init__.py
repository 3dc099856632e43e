"""The marks plugin: it learns a teacher's marking."""
