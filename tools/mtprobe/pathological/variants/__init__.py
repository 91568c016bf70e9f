"""Makes variants of an English sentence that differ from it in meaning, and only at one edit."""
