"""Local models, and the worker process that runs them behind the server."""
