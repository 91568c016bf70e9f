"""From the quantities of two texts to findings."""
