"""What was found, as a run's items and summary."""
