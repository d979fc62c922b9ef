"""The two databases, with SQLite's write queue and file lock."""
