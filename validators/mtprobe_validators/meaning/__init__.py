"""Does a translation say what its source says? The text that models read, and the rule on their evidence."""
