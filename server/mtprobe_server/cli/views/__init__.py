"""How each command prints its result for people: `show`, and `failed` for the exit status."""
