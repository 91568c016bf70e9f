"""Building a dataset from a project, and auditing any dataset that has references."""
