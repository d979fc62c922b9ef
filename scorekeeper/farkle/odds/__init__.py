"""What the dice are likely to bring: advice, the chance of winning, and the review.

`turn` solves one turn, and `points` uses it for this turn's points or lead. `race` and
`final_round` work out what lies after it, `chances` puts these together, and `advice` ranks the
choices. Those six need numpy, and the others must do without it.
"""
