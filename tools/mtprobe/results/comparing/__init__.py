"""Telling runs apart: two of them item by item, and any number in a ranking."""
