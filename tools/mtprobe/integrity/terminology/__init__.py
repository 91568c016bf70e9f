"""Glossaries and translation memories, as users supply them."""
