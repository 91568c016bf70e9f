"""What trace a word, or an edit, left in a translation."""
