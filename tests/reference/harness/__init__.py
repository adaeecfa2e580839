"""Plays histories on the real executable, and holds what it does against the model."""
