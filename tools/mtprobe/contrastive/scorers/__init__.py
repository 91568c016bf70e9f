"""The ways to score a test set's sentences: one module for each kind of system."""
