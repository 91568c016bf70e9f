"""Whether a translation says what its source says: the text that models read, and the rule on their evidence."""
