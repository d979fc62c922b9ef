"""What a keep is worth, and what can be kept from a roll."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, islice, permutations
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .dice import FACES, Dice, rolls_of, sort, without
from .rules import EXTRA_ALIKE, Rules

_MORE_ALIKE = {"four_alike": 4, "five_alike": 5, "six_alike": 6}


class Combination(NamedTuple):
    name: str
    dice: Dice
    points: int
    wins: bool = False


class KeepOption(Struct, frozen=True):
    dice: Dice
    points: int
    dice_left: int


class Scoring:
    """One scoring table, worked out for every roll at once: there are only 923."""

    def __init__(
        self,
        dice_count: int,
        table: tuple[Combination, ...],
        no_score: int,
        winning: tuple[Dice, ...],
    ) -> None:
        self.dice_count = dice_count
        self._winning = winning
        self.keeps, self.parts = _best_splits(table, dice_count)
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
                self.parts[roll] = (Combination("no_score_roll", roll, no_score),)
                options[roll].append(KeepOption(roll, no_score, dice_count))
        self._options = {roll: tuple(found) for roll, found in options.items()}
        self._average_best: dict[int, float] = {
            count: sum(ways * self.best(roll) for roll, ways in rolls_of(count).items()) / 6**count
            for count in range(1, dice_count + 1)
        }

    def options(self, roll: Dice) -> tuple[KeepOption, ...]:
        """Every legal keep, by points and then by number of dice. A farkle has none."""
        return self._options[roll]

    def wins(self, dice: Dice) -> bool:
        """Whether these dice hold a combination that wins the game at once."""
        return any(not without(winning, dice) for winning in self._winning)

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
    rows = _combinations(rules)
    table = tuple(row for row in rows if row.points)
    winning = tuple(row.dice for row in rows if row.wins)
    return _shared_scoring(rules.dice_count, table, rules.no_score_roll, winning)


# Rules that differ only in their target, minimums or ending share one table.
_shared_scoring = lru_cache(maxsize=64)(Scoring)


def scoring_table(rules: Rules) -> list[Combination]:
    """The scoring table as it would be printed, with the points that each row really gives.

    It has every triple, every row of the table's own, and one example of each other kind.
    """
    table = scoring(rules)
    rows = _combinations(rules)
    if rules.no_score_roll:
        usual = (2, 2, 3, 3, 4, 6)[-rules.dice_count :]
        without_it = scoring(replace(rules, no_score_roll=0))
        dead = (
            roll for roll in (usual, *rolls_of(rules.dice_count)) if not without_it.options(roll)
        )
        rows += [
            Combination("no_score_roll", roll, rules.no_score_roll) for roll in islice(dead, 1)
        ]
    printed: dict[object, Combination] = {}
    for row in rows:
        if row.wins:
            printed[row.dice, "wins"] = row
        elif row.points and (row.name not in _MORE_ALIKE or row.dice[0] != 1):
            kind = row.dice if row.name in ("three_alike", "combinations") else row.name
            printed.setdefault(kind, row._replace(points=table.keeps[row.dice]))
    return sorted(printed.values(), key=lambda row: len(row.dice))


def _combinations(rules: Rules) -> list[Combination]:
    own = [Combination("combinations", c.dice, c.points or 0, c.wins) for c in rules.combinations]
    replaced = {row.dice for row in own if not row.wins}
    usual = [row for row in _usual_combinations(rules) if row.dice not in replaced]
    return [row for row in usual + own if len(row.dice) <= rules.dice_count]


def _usual_combinations(rules: Rules) -> Iterator[Combination]:
    def valued(name: str, faces: Iterable[int]) -> Combination:
        return Combination(name, sort(faces), getattr(rules, name))

    yield valued("single_one", [1])
    yield valued("single_five", [5])
    for face in FACES:
        triple = rules.three_ones if face == 1 else face * 100
        yield Combination("three_alike", (face,) * 3, triple)
        for (name, count), times in zip(
            _MORE_ALIKE.items(), EXTRA_ALIKE[rules.extra_alike], strict=True
        ):
            yield Combination(name, (face,) * count, max(triple * times, getattr(rules, name)))
    yield valued("straight", FACES)
    yield valued("low_straight", FACES[:-1])
    yield valued("high_straight", FACES[1:])
    for three in combinations(FACES, 3):
        yield valued("three_pairs", three * 2)
    for two in combinations(FACES, 2):
        yield valued("two_triples", two * 3)
    for many, pair in permutations(FACES, 2):
        yield valued("four_and_pair", [many] * 4 + [pair] * 2)
        yield valued("full_house", [many] * 3 + [pair] * 2)


def _best_splits(
    table: tuple[Combination, ...], dice_count: int
) -> tuple[dict[Dice, int], dict[Dice, tuple[Combination, ...]]]:
    """Every keep that is made of whole combinations: its highest worth, and those combinations."""
    by_size: list[dict[Dice, int]] = [{(): 0}, *({} for _ in range(dice_count))]
    parts: dict[Dice, tuple[Combination, ...]] = {}
    for size in range(dice_count):
        for keep, points in by_size[size].items():
            for row in table:
                if size + len(row.dice) <= dice_count:
                    grown = sort(keep + row.dice)
                    best = by_size[len(grown)]
                    if points + row.points > best.get(grown, 0):
                        best[grown] = points + row.points
                        parts[grown] = (row, *parts.get(keep, ()))
    return {keep: points for keeps in by_size[1:] for keep, points in keeps.items()}, parts
