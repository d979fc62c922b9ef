"""A second way to the chances, which shares nothing with the first: every state, solved in full.

It takes minutes for each game, so `python -m tests.farkle.exact_chances` stores a sample of its
answers in tests/fixtures/exact-chances.json. Points are counted in steps of 50 here.
"""

import json
from collections import Counter
from itertools import groupby, product
from random import Random

import numpy as np

from scorekeeper.farkle.rules import house_rules

from ..support import ROOT
from .brute_force import scorer

FIXTURE = ROOT / "tests" / "fixtures" / "exact-chances.json"

ROWS = 140  # a turn that gets this far is banked
LOWEST = -40  # penalties stop here


class Turns:
    def __init__(self, rules):
        self.rules, keeps = rules, scorer(rules)
        kinds = Counter()
        for count in range(1, rules.dice_count + 1):
            for roll, ways in Counter(
                tuple(sorted(roll)) for roll in product(range(1, 7), repeat=count)
            ).items():
                offer = {
                    (points // 50, count - len(keep) or rules.dice_count)
                    for keep, points in keeps(roll).items()
                }
                if offer:
                    kinds[count, frozenset(offer)] += ways / 6**count
        keeps = sorted({keep for _, offer in kinds for keep in offer})
        self.points, self.left = np.array(keeps).T
        self.offers = [[keeps.index(keep) for keep in offer] for _, offer in kinds]
        self.chance = np.zeros((rules.dice_count + 1, len(kinds)), np.float32)
        for kind, ((count, _), chance) in enumerate(kinds.items()):
            self.chance[count, kind] = chance

    def minimum(self, state):
        return max(self.rules.turn_minimum, 0 if state[1] else self.rules.opening_minimum) // 50

    def last_turn(self, state, later):
        """Both by lead, sharers, later players' states and player; the leaders are player 0."""
        fails = np.insert(later[:, :-1], 1, 0, axis=-1)
        leads = np.insert(later[:, 0], 0, 0, axis=-1)
        ties = fails
        if self.rules.ties == "shared":
            ties = np.insert(later[:, 1:], 1, 0, axis=-1)
            ties[..., 1] = ties[..., 0] / (np.arange(ties.shape[1]) + 2)[:, None]
            ties[..., 0] -= ties[..., 1]
        ends_on = np.append((state[0] - self.rules.target // 50 + np.arange(ROWS + 1)).clip(-1), -1)
        ahead = np.sign(ends_on[:, None] - np.arange(ROWS + 1))[..., None, None]
        worths = (ahead > 0) * leads[ends_on, None, None, :, 1] + (ahead == 0) * ties[..., 1]
        ends = self.play(worths.reshape(ROWS + 2, -1), self.minimum(state))
        ends = ends.reshape(worths.shape)
        return (
            np.einsum("elms,esp->lmsp", ends * (ahead > 0), leads[ends_on], optimize=True)
            + (ends * (ahead == 0)).sum(axis=0)[..., None] * ties
            + (ends * (ahead < 0)).sum(axis=0)[..., None] * fails
        )

    def play(self, worths, minimum):
        """From the worth of each ending (a bank of 0 to ROWS, a farkle), its chance: by column."""
        parts = np.array_split(worths, -(-worths.shape[1] // 2048), axis=1)
        return np.hstack([self._play(part, minimum) for part in parts])

    def _play(self, worths, minimum):
        full, width = self.rules.dice_count, worths.shape[1]
        farkles = (1 - self.chance.sum(axis=1))[:, None] * worths[-1]
        value = np.repeat(worths[:-1, None], full + 1, axis=1).astype(np.float32)
        rolls_on = np.zeros(value.shape, bool)
        chosen = np.empty((ROWS, len(self.offers), width), np.uint8)
        best = np.empty(chosen.shape[1:], np.int32)
        for row in reversed(range(ROWS)):
            keeps = value[np.minimum(row + self.points, ROWS), self.left]
            keeps = (keeps * 2**22 + 0.5).astype(np.int32) << 8
            keeps = list(keeps | np.arange(len(keeps), dtype=np.int32)[:, None])
            for top, offer in zip(best, self.offers, strict=True):
                np.maximum(keeps[offer[0]], keeps[offer[-1]], out=top)
                for keep in offer[1:-1]:
                    np.maximum(top, keeps[keep], out=top)
            chosen[row] = best
            rolling = self.chance @ (best >> 8).astype(np.float32) / 2**22 + farkles
            rolls_on[row] = (rolling > value[row] + 1e-6) | (row < max(1, minimum))
            rolls_on[row, full] |= self.rules.hot_dice_must_roll
            value[row] = np.where(rolls_on[row], rolling, value[row])
        here = np.zeros(value.shape, np.float32)
        here[0, full] = 1
        for row in range(ROWS):
            rolling = here[row] * rolls_on[row]
            kinds = np.flatnonzero(self.chance.T @ rolling.max(axis=1) > 1e-9)
            cells = chosen[row, kinds].astype(int) * width + np.arange(width)
            flow = self.chance.T[kinds] @ rolling
            flow = np.bincount(cells.ravel(), flow.ravel(), len(self.points) * width)
            for points, left, more in zip(
                self.points, self.left, flow.reshape(-1, width), strict=True
            ):
                here[min(row + points, ROWS), left] += more
        banks = (here * ~rolls_on).sum(axis=1)
        return np.vstack((banks, 1 - banks.sum(axis=0)))


class Solved:
    """`chances[seat][a, b, ...]`: by the players' states and their chances, from the one who is up.

    A state is (total, opened, farkles in a row).
    """

    def __init__(self, rules, players, improvements=4):
        self.rules, self.players, self.turns = rules, players, Turns(rules)
        self.target = rules.target // 50
        self.states = self._reachable()
        count = len(self.states)
        # Where each ending leads: to a state, or after those to a total from the target up.
        index = {state: at for at, state in enumerate(self.states)}
        self.leads_to = np.array(
            [
                [index.get(end, count + end[0] - self.target) for end in self._endings(state)]
                for state in self.states
            ]
        )
        seats = players if rules.ending == "finish_round" else 1
        self.chances = np.full((seats, *[count] * players, players), 1 / players, np.float32)
        owed = {"final_round": players - 1, "immediate": 0}
        self.finals = [
            self._final_round(owed.get(rules.ending, players - 1 - seat)) for seat in range(seats)
        ]
        for_points = np.append(np.arange(ROWS + 1) / ROWS, 0)[:, None]
        plays = {
            m: self.turns.play(for_points, m)
            for m in map(self.turns.minimum, self.states[-1:] + self.states[:1])
        }
        self.plays = [[plays[self.turns.minimum(state)] for state in self.states]] * seats
        for _ in range(improvements):
            self._evaluate()
            self.plays = [self._improve(seat) for seat in range(seats)]
        self._evaluate()

    def _endings(self, state):
        rules, (total, opened, streak) = self.rules, state
        farkled = total, opened, streak + 1 if rules.farkle_penalty else 0
        if farkled[2] == rules.farkle_penalty_after:
            floor = 0 if rules.penalty_stops_at_zero else LOWEST
            farkled = max(floor, total - rules.farkle_penalty // 50), opened, 0
        return [*((total + points, True, 0) for points in range(ROWS + 1)), farkled]

    def _reachable(self):
        found, waiting = set(), [(0, not self.rules.opening_minimum, 0)]
        while waiting:
            state = waiting.pop()
            if state not in found and state[0] < self.target:
                found.add(state)
                waiting += self._endings(state)
        return sorted(found, key=lambda state: (state[1], state[0], state[2]), reverse=True)

    def _final_round(self, owed):
        """By the total that reached the target, the others' states and the player."""
        count = len(self.states)
        # Who is behind on a last turn loses by a farkle, so their streak does not matter.
        alike = sorted({(total, opened, 0) for total, opened, _ in self.states})
        shares = np.ones((ROWS + 1, 1, 1), np.float32)[:, None].repeat(owed + 1, axis=1)
        for _ in range(owed):
            shares = np.concatenate(
                [self.turns.last_turn(state, shares) for state in alike], axis=2
            )
        shares = shares[:, 0].reshape(ROWS + 1, *[len(alike)] * owed, owed + 1)
        for axis in range(owed):
            shares = shares.take([alike.index((*s[:2], 0)) for s in self.states], axis=axis + 1)
        final = np.zeros((ROWS + 1, *[count] * (self.players - 1), self.players), np.float32)
        final[..., : owed + 1] = np.expand_dims(shares, tuple(range(owed + 1, self.players)))
        return final.reshape(ROWS + 1, -1, self.players)

    def _after(self, seat):
        """By where the turn led, the others' states and the player."""
        passed = self.chances[(seat + 1) % len(self.chances)]
        turned = np.roll(np.moveaxis(passed, -2, 0), 1, axis=-1)
        return np.concatenate((turned.reshape(len(turned), -1, self.players), self.finals[seat]))

    def _improve(self, seat):
        mine, plays = self._after(seat)[..., 0], []
        step = max(1, 2048 // mine.shape[1])
        for minimum, group in groupby(
            range(len(self.states)), lambda at: self.turns.minimum(self.states[at])
        ):
            group = list(group)
            for first in range(0, len(group), step):
                some = group[first : first + step]
                worths = np.hstack([mine[self.leads_to[at]] for at in some])
                plays += np.hsplit(self.turns.play(worths.clip(0, 1), minimum), len(some))
        return plays

    def _evaluate(self):
        change = 1
        while change > 2e-6:
            before = self.chances.copy()
            for seat in reversed(range(len(self.chances))):
                after = self._after(seat)
                for at, play in enumerate(self.plays[seat]):
                    used = play.max(axis=1) > 0
                    found = np.einsum("es,esp->sp", play[used], after[self.leads_to[at, used]])
                    self.chances[seat, at] = found.reshape(self.chances.shape[2:])
            change = np.abs(self.chances - before).max()


GAMES = [
    (2, {}),
    (2, {"preset": "boxed"}),
    (2, {"preset": "zilch", "target": 5000}),
    (2, {"ending": "finish_round", "ties": "first_to_reach", "target": 6000}),
    (3, {"target": 3000}),
    (3, {"preset": "tavern", "target": 3000}),
    (3, {"preset": "nordic", "target": 2500}),
]
FINAL_ROUNDS = [(players, {"preset": p}) for players in (3, 4, 8) for p in ("standard", "zilch")]


def some_positions(rules, states, chances, count=80):
    """A quarter from anywhere, a quarter close, and half near the target, where errors are."""
    chance, target, players = Random(1), rules.target // 50, chances.shape[-1]
    for number in range(count):
        low = (0, chance.randrange(target), target - 50, target - 20)[number % 4]
        high = low + 30 if number % 4 == 1 else target
        pool = [at for at, state in enumerate(states) if max(0, low) <= state[0] <= high]
        chosen, seat = chance.choices(pool, k=players), chance.randrange(len(chances))
        yield _position([states[at] for at in chosen], seat, chances[(seat, *chosen)])


def some_final_rounds(rules, players, count=8):
    """The last of the players has reached the target."""
    chance, target, turns = Random(1), rules.target // 50, Turns(rules)
    for number in range(count):
        behind = (5, 20, 40, 80)[number % 4]
        chasers = [(target - chance.randint(1, behind), True, 0) for _ in range(players - 1)]
        shares, level = np.ones((ROWS + 1, players, 1, 1), np.float32), chance.randrange(8)
        for state in reversed(chasers):
            shares = turns.last_turn(state, shares)
        yield _position([*chasers, (target + level, True, 0)], 0, np.roll(shares[level, 0, 0], -1))


def _position(states, seat, chances):
    players = [[total * 50, opened, streak] for total, opened, streak in states]
    return {"seat": seat, "players": players, "chances": [round(float(c), 6) for c in chances]}


def write(sets):
    """One position a line. Each player is [total, opened, farkles in a row], from who is up."""
    written = (
        f'{{"rules": {json.dumps(rules)}, "positions": [\n'
        + ",\n".join(json.dumps(position, separators=(",", ":")) for position in positions)
        + "]}"
        for rules, positions in sets
    )
    FIXTURE.write_text("[" + ",\n".join(written) + "]\n")


def _solve_all():
    for players, rules in GAMES:
        solved = Solved(house_rules(**rules), players)
        yield rules, some_positions(solved.rules, solved.states, solved.chances)
    for players, rules in FINAL_ROUNDS:
        yield rules, some_final_rounds(house_rules(**rules), players)


if __name__ == "__main__":
    write(_solve_all())
