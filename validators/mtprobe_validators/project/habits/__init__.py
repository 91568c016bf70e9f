"""How a project writes in one language, learnt from its own strings."""
