"""Pathological invariance: sentences that differ in meaning must not share a translation."""
