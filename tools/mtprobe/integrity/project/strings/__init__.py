"""A project's strings one by one: which need translating, and how the others were translated."""
