"""Inline Markdown by CommonMark's rules. Libraries give no positions for it, and findings need them."""
