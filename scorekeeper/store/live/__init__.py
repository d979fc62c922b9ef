"""Tells whoever follows a game of each change to it."""
