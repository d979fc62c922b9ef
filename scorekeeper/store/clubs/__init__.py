"""Clubs: their keys, and their games taken together."""
