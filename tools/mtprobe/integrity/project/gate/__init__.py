"""Last stage: which findings are new, and whether they fail the project."""
