"""Translators, and the dispatcher that sends them texts: cached, within a budget, several at a time."""
