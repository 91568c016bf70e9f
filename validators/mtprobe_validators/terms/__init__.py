"""D5: glossaries and translation memories."""
