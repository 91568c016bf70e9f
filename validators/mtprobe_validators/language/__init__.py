"""All that differs by language. Nothing here checks a translation, or imports a check."""
