"""Long jobs: stored, resumable, and shared between processes."""
