"""What the dice are likely to bring: advice, the chance of winning, and the review.

`turn` solves one turn, and `points` uses it for this turn's points or lead. `ways` lists good ways
to play a turn, from which `duel`, `race` and `final_round` work out what lies after it.
`chances` puts these together. Only `options` and `refusals` can be imported without numpy.
"""
