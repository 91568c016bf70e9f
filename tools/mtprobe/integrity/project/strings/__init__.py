"""A project's strings one by one, today and at a git revision."""
