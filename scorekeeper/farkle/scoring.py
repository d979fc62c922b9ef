"""What a keep is worth, and what can be kept from a roll."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations

from msgspec import Struct

from .dice import FACES, Dice, rolls_of, sort, without
from .rules import EXTRA_ALIKE, Rules


class KeepOption(Struct, frozen=True):
    dice: Dice
    points: int
    dice_left: int


class Scoring:
    """One scoring table, worked out for every roll at once: there are only 923."""

    def __init__(self, dice_count: int, table: tuple[tuple[Dice, int], ...], no_score: int) -> None:
        self.dice_count = dice_count
        self.keeps = _best_splits(table, dice_count)
        rolls = [roll for count in range(1, dice_count + 1) for roll in rolls_of(count)]
        options: dict[Dice, list[KeepOption]] = {roll: [] for roll in rolls}
        for keep in sorted(self.keeps, key=lambda keep: (-self.keeps[keep], -len(keep), keep)):
            for left in range(dice_count - len(keep) + 1):
                option = KeepOption(keep, self.keeps[keep], left or dice_count)
                for rest in rolls_of(left):
                    options[sort(keep + rest)].append(option)
        for roll in rolls_of(dice_count):
            if no_score and not options[roll]:
                self.keeps[roll] = no_score
                options[roll].append(KeepOption(roll, no_score, dice_count))
        self._options = {roll: tuple(found) for roll, found in options.items()}
        self._average_best: dict[int, float] = {
            count: sum(ways * self.best(roll) for roll, ways in rolls_of(count).items()) / 6**count
            for count in range(1, dice_count + 1)
        }

    def options(self, roll: Dice) -> tuple[KeepOption, ...]:
        """Every legal keep, by points and then by number of dice. A farkle has none."""
        return self._options[roll]

    def best(self, roll: Dice) -> int:
        options = self._options[roll]
        return options[0].points if options else 0

    def luck(self, roll: Dice) -> float:
        """The roll's best keep, less what that many dice give on average."""
        return self.best(roll) - self._average_best[len(roll)]

    def dead_dice(self, keep: Dice) -> Dice:
        """The fewest dice that must be put back for the rest of the keep to score."""
        parts = (part for size in range(len(keep), 0, -1) for part in combinations(keep, size))
        return without(keep, next((part for part in parts if part in self.keeps), ()))


@lru_cache(maxsize=256)
def scoring(rules: Rules) -> Scoring:
    table = tuple((dice, points) for dice, points in _combinations(rules) if points)
    return _shared_scoring(rules.dice_count, table, rules.no_score_roll)


# Rules that differ only in their target, minimums or ending share one table.
_shared_scoring = lru_cache(maxsize=64)(Scoring)


def _combinations(rules: Rules) -> Iterator[tuple[Dice, int]]:
    yield (1,), rules.single_one
    yield (5,), rules.single_five
    fixed = (rules.four_alike, rules.five_alike, rules.six_alike)
    for face in FACES:
        triple = rules.three_ones if face == 1 else face * 100
        yield (face,) * 3, triple
        for count, times, points in zip(
            (4, 5, 6), EXTRA_ALIKE[rules.extra_alike], fixed, strict=True
        ):
            yield (face,) * count, max(triple * times, points)
    yield (1, 2, 3, 4, 5, 6), rules.straight
    yield (1, 2, 3, 4, 5), rules.low_straight
    yield (2, 3, 4, 5, 6), rules.high_straight
    for faces in combinations(FACES, 3):
        yield sort(faces * 2), rules.three_pairs
    for two in combinations(FACES, 2):
        yield sort(two * 3), rules.two_triples
    for many, pair in permutations(FACES, 2):
        yield sort((many,) * 4 + (pair,) * 2), rules.four_and_pair
        yield sort((many,) * 3 + (pair,) * 2), rules.full_house


def _best_splits(table: tuple[tuple[Dice, int], ...], dice_count: int) -> dict[Dice, int]:
    """Every keep that is made of whole combinations, at the most that it can be worth."""
    by_size: list[Counter[Dice]] = [Counter() for _ in range(dice_count + 1)]
    by_size[0][()] = 0
    for size in range(dice_count):
        for keep, points in by_size[size].items():
            for dice, more in table:
                if size + len(dice) <= dice_count:
                    grown = sort(keep + dice)
                    best = by_size[len(grown)]
                    best[grown] = max(best[grown], points + more)
    return {keep: points for keeps in by_size[1:] for keep, points in keeps.items()}
