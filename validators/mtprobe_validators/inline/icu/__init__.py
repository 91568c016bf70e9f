"""ICU MessageFormat: a parser with spans, and the comparison of messages that branch."""
