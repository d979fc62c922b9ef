"""Each player's chance of winning, if everyone plays to win.

The present turn is solved in full. What each of its endings is worth comes from the final round
once the target is reached, and before that from the duels between each pair of players.
"""

from functools import lru_cache

import numpy as np

from ..rules import STEP, Ending, Rules
from ..scoring import scoring, scoring_table
from ..stakes import stakes_for
from ..state import Game
from .final_round import Chase, after_turn, shares
from .options import Action, Option, options
from .race import racing
from .refusals import ChancesUnavailable
from .situation import Situation, situation_of
from .turn import MOST_ROWS, BestPlay, Floats, Integers, chances_of_scoring, reach

_STRETCH = 2000  # of a turn's points. Each stretch is solved as far as a turn can get from it.


def win_chances(game: Game) -> dict[int, float]:
    """Each player's chance, by id and in seat order. A shared win is split."""
    if game.turn:
        return best_chances(situation_of(game), tuple(options(game, game.turn)))
    winners = game.winners
    return {player: 1 / len(winners) if player in winners else 0.0 for player in game.seats}


def win_chance(situation: Situation, option: Option) -> float:
    """The chance of the player who is up, after that choice."""
    return solved_turn(situation, option.points).own_chance(option)


@lru_cache(maxsize=4096)
def best_chances(situation: Situation, choices: tuple[Option, ...]) -> dict[int, float]:
    """Each player's chance, if the one who is up makes the best of those choices."""
    best = max(choices, key=lambda option: win_chance(situation, option))
    chances = solved_turn(situation, best.points).chances(best)
    found = zip(situation.ids, map(tidy, chances / chances.sum()), strict=True)
    return dict.fromkeys(situation.seats, 0.0) | dict(found)


def tidy(worth: float) -> float:
    """Rounded, so that equal choices compare as equal, and a certainty is exactly 1."""
    return float(f"{worth:.10e}")


class SolvedTurn:
    """One turn, played to win, from `start` points on.

    `after` has everyone's chance, in the order of the situation's `ids`, after each of its endings.
    """

    def __init__(self, situation: Situation, start: int) -> None:
        rules, up = situation.rules, situation.players[0]
        _check_turns(rules)
        table, stakes = scoring(rules), stakes_for(rules, up)
        to_pass = situation.lead.total - up.total - start if situation.lead else 0
        rows = min(MOST_ROWS, max(to_pass, _STRETCH) // STEP + reach(table, 0.01))
        totals = up.total + np.append(start + np.arange(rows + 1) * STEP, -stakes.penalty)
        totals[-2] = max(totals[-2], up.total + start + to_pass + STEP)  # if the rows run out
        self._start = start
        self.after = (_in_final_round if situation.lead else _before_final_round)(situation, totals)
        self._play = BestPlay(table, stakes, self.after[:, :1], start)

    def own_chance(self, option: Option) -> float:
        row = (option.points - self._start) // STEP
        if option.action is Action.BANK:
            return tidy(self.after[row, 0])
        return tidy(self._play.rolling[row, option.dice - 1, 0])

    def chances(self, option: Option) -> Floats:
        row = (option.points - self._start) // STEP
        if option.action is Action.BANK:
            return self.after[row, :]
        return self._play.endings(row, option.dice)[:, 0] @ self.after


_solved_turns = lru_cache(maxsize=1024)(SolvedTurn)


def solved_turn(situation: Situation, points: int) -> SolvedTurn:
    return _solved_turns(situation, points // _STRETCH * _STRETCH)


def _check_turns(rules: Rules) -> None:
    """Refuses rules under which a turn can hardly be banked, or outgrows the tables."""
    scoring_at_least = chances_of_scoring(scoring(rules))
    for rule in "opening_minimum", "turn_minimum":
        if scoring_at_least[min(getattr(rules, rule) // STEP, MOST_ROWS)] < 0.005:
            raise ChancesUnavailable(rule, "which hardly any turn meets")
    if scoring_at_least[MOST_ROWS] > 0.15:
        row = max(scoring_table(rules), key=lambda row: row.points / len(row.dice))
        rule = "three_ones" if row.name == "three_alike" else row.name
        raise ChancesUnavailable(rule, f"by which a turn often passes {MOST_ROWS * STEP:,} points")


def _in_final_round(situation: Situation, totals: Integers) -> Floats:
    """Everyone's chance after each total that the turn may end on. The last total is a farkle's."""
    rules, players, lead = situation.rules, situation.players, situation.lead
    assert lead
    above = max(0, *(player.total - lead.total for player in players)) // STEP
    levels, holders = reach(scoring(rules)) + min(above, MOST_ROWS), len(lead.holders)
    chase = Chase(rules, players, lead.total, holders, levels, situation.leaders)
    after = after_turn(chase, totals)
    return np.hstack((after[:, 1:], np.tile(after[:, :1] / holders, holders)))


def _before_final_round(situation: Situation, totals: Integers) -> Floats:
    rules, players = situation.rules, situation.players
    reached = totals >= rules.target
    after = np.zeros((len(totals), len(players)))
    after[~reached] = racing(situation, totals[~reached])
    if reached.any():
        taking_part = {
            Ending.FINAL_ROUND: len(players),
            Ending.FINISH_ROUND: situation.this_round,
            Ending.IMMEDIATE: 1,
        }[rules.ending]
        levels = reach(scoring(rules), 0.002)
        chase = Chase(rules, players[1:taking_part], rules.target, 0, levels)
        after[reached, :taking_part] = shares(chase)[chase.level(totals[reached]), 0]
    return after
