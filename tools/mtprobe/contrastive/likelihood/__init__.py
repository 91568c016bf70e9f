"""Exact log-probabilities from a local model. Only `task` and `cluster` are imported outside tasks."""
