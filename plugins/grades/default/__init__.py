"""The default forecaster: several learners, mixed as suits the unseen rows."""
