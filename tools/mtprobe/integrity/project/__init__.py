"""Checking every translated file of a project."""
