"""Fetches public datasets by name, verifies them, and keeps them under the home."""
