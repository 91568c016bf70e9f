"""Getting a user started: the skills, host configuration and a health check."""
