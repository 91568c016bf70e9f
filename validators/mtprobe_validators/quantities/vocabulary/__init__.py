"""How each locale writes numbers and the words around them."""
