"""First stage: which files are translations, of what, and into which language."""
