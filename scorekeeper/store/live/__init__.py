"""Word of each change, for whoever follows a game."""
