"""Second stage: what is wrong in each file, and what the files show when they are compared."""
