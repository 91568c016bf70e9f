"""Compares mtprobe's verdicts with those of the real loaders. docs/loaders.md describes the method."""
