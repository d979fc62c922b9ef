"""A second scorer that shares nothing with the first: it tries every partition of the dice."""

from collections import Counter
from functools import cache
from itertools import combinations


def _group_worth(rules, group):
    for row in rules.combinations:
        if row.dice == tuple(sorted(group)) and not row.wins:
            return row.points
    shape = sorted(Counter(group).values())
    worths = [0]
    if len(shape) == 1:
        face, count = group[0], len(group)
        triple = rules.three_ones if face == 1 else 100 * face
        if count == 1:
            worths.append({1: rules.single_one, 5: rules.single_five}.get(face, 0))
        if count == 3:
            worths.append(triple)
        if count > 3:
            worths.append({4: rules.four_alike, 5: rules.five_alike, 6: rules.six_alike}[count])
            worths.append(triple * (count - 2) * (rules.extra_alike == "add"))
            worths.append(triple * 2 ** (count - 3) * (rules.extra_alike == "double"))
    worths += [
        rules.straight * (len(shape) == 6),
        rules.low_straight * (shape == [1] * 5 and 6 not in group),
        rules.high_straight * (shape == [1] * 5 and 1 not in group),
        rules.three_pairs * (shape == [2, 2, 2]),
        rules.four_and_pair * (shape == [2, 4]),
        rules.two_triples * (shape == [3, 3]),
        rules.full_house * (shape == [2, 3]),
    ]
    return max(worths)


def _partitions(dice):
    if not dice:
        yield []
        return
    for rest in _partitions(dice[1:]):
        yield [dice[:1], *rest]
        for index, group in enumerate(rest):
            yield [*rest[:index], dice[:1] + group, *rest[index + 1 :]]


def scorer(rules):
    """Gives a function from a roll to the points of each legal keep."""
    group_worth = cache(lambda group: _group_worth(rules, group))

    @cache
    def worth(keep):
        splits = ([group_worth(group) for group in groups] for groups in _partitions(keep))
        return max((sum(split) for split in splits if all(split)), default=0)

    def keeps(roll):
        parts = {part for size in range(1, len(roll) + 1) for part in combinations(roll, size)}
        found = {part: worth(part) for part in parts if worth(part)}
        if not found and len(roll) == rules.dice_count and rules.no_score_roll:
            return {roll: rules.no_score_roll}
        return found

    return keeps
