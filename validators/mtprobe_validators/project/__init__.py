"""What only a whole project shows: its other languages, and its history."""
