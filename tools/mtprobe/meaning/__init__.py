"""The check of meaning: by local models, or by an LLM judge."""
