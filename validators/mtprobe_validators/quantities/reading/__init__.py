"""From one text to the quantities in it."""
