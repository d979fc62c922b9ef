"""Games and clubs in SQLite or PostgreSQL, through SQLAlchemy Core."""
