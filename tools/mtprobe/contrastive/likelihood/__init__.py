"""Exact log-probabilities from a local model. Only `task` is imported outside tasks."""
