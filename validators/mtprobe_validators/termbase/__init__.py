"""Glossaries and memories as indexes that find a term or a match in a text. `terms` holds the checks."""
