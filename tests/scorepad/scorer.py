"""Seeded turns, and the taps that enter them. `python -m tests.scorepad.scorer` counts those."""

import random
from statistics import mean
from typing import NamedTuple

from scorekeeper.farkle.rules import STANDARD
from scorekeeper.farkle.scoring import scoring

ONE_TAP = 300, 350, 400, 450, 500, 600


class Throw(NamedTuple):
    roll: tuple[int, ...]  # as the dice fell
    keep: tuple[int, ...]  # none in a farkle
    points: int  # of the turn so far
    left: int  # dice to roll on with; none if the turn ends


class Tap(NamedTuple):
    name: str
    ends_a_move: bool = True  # and so a second tap on it cannot be meant


def some_turn(chance, rules=STANDARD, minimum=0):
    """Keeps all that scores, and banks 300 with three dice or fewer left, or 1,000 with any."""
    throws, points, left = [], 0, 6
    while left:
        roll = tuple(chance.choices(range(1, 7), k=left))
        options = scoring(rules).options(tuple(sorted(roll)))
        if not options:
            return [*throws, Throw(roll, (), 0, 0)]
        points, left = points + options[0].points, options[0].dice_left
        if points >= 1000 or (points >= max(300, minimum) and left <= 3):
            left = 0
        throws.append(Throw(roll, options[0].dice, points, left))
    return throws


def by_whole_rolls(turn):
    for throw in turn:
        yield from _dice(throw.roll, sends=True)
        if throw.keep:
            yield _roll_or_bank(throw)


def by_kept_dice(turn):
    for throw in turn:
        yield from _dice(throw.keep, sends=len(throw.keep) == len(throw.roll))
        yield _roll_or_bank(throw) if throw.keep else Tap("Farkle")


def by_points(turn):
    points = turn[-1].points
    if points in (0, *ONE_TAP):
        yield Tap(str(points or "Farkle"))
    else:
        yield from (Tap(key, False) for key in (*str(points)[:-2], str(points)[-2:]))
        yield _roll_or_bank(turn[-1])


def _dice(dice, sends):
    return (Tap(f"Die {face}", sends and count == len(dice)) for count, face in enumerate(dice, 1))


def _roll_or_bank(throw):
    return Tap(f"Roll {throw.left} more" if throw.left else f"Bank {throw.points:,}")


def taps_a_turn(turns):
    chance = random.Random(1)
    played = [some_turn(chance) for _ in range(turns)]
    ways = by_whole_rolls, by_kept_dice, by_points
    return {way.__name__: mean(len(list(way(turn))) for turn in played) for way in ways}


if __name__ == "__main__":
    for way, taps in taps_a_turn(200_000).items():
        print(f"{way.replace('_', ' ')}: {taps:.2f} taps a turn")
