"""Which pairs to translate, in what order, and within what budget."""
