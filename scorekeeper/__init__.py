"""A Farkle scorekeeper for real dice at a real table."""
