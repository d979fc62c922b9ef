"""Dice as sorted tuples of faces."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

Dice = tuple[int, ...]

FACES = range(1, 7)
MOST_DICE = 6


def sort(faces: Iterable[int]) -> Dice:
    return tuple(sorted(faces))


def without(dice: Dice, taken: Dice) -> Dice:
    """The dice that are left when as many of `taken` as can be found are set aside."""
    return sort((Counter(dice) - Counter(taken)).elements())


def show(dice: Dice) -> str:
    return " ".join(map(str, dice))


@cache
def rolls_of(count: int) -> dict[Dice, int]:
    """Every distinct roll of that many dice, with the number of ways to throw it."""
    return {
        roll: factorial(count) // prod(factorial(roll.count(face)) for face in FACES)
        for roll in combinations_with_replacement(FACES, count)
    }
