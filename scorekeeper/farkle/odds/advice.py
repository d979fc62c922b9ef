"""What to keep and whether to roll again: advice before a choice, and a verdict after it."""

from functools import lru_cache
from math import gcd
from operator import itemgetter

from msgspec.structs import replace

from ..dice import Dice
from ..moves import Bank, Keep
from ..rules import STEP, Ties
from ..scoring import scoring
from ..seats import current_turn
from ..stakes import stakes_for
from ..state import Game, Turn
from ..turns import play
from .chances import best_chances, tidy, win_chance, win_chances
from .options import Action, Advice, Choice, Objective, Option, Result, keeps, options
from .points import Goal, Lead, MostPoints, odds, tail
from .review import Decision, PlayedTurn, ReviewedTurn, Verdict
from .situation import Situation, situation_of
from .turn import roll_kinds

HIGHEST_WORTH_OF_A_WIN = 50_000  # in points; a higher one would only make the tables larger


def advise(game: Game, to_win: bool = False) -> Advice:
    """Every legal choice, best first: for the whole game, or else for this turn alone."""
    turn = current_turn(game)
    situation = situation_of(game) if to_win else None
    legal = list(options(game, turn))
    outlook = _Outlook(game, turn, legal)
    objective = Objective.WIN if situation else outlook.objective

    def weighed(option: Option) -> tuple[tuple[float, ...], Choice]:
        choice = outlook.choice(option)
        progress, lead = tidy(outlook.progress(option)), tidy(choice.lead_chance)
        if situation:
            chance = win_chance(situation, option)
            # A roll that cannot fail may add points to a certain win, but there is no need.
            is_settled = chance == 1 and option.action is Action.BANK
            return (chance, is_settled, progress, lead), replace(choice, win_chance=chance)
        aims = progress, lead
        if objective is not Objective.POINTS:
            aims = tidy(outlook.share(option)), progress
        return (choice.result is Result.WIN, *aims), choice

    ranked = sorted(map(weighed, legal), key=itemgetter(0), reverse=True)
    return Advice(game.version, objective, [choice for _, choice in ranked])


class _Outlook:
    """What each option is worth within the present turn."""

    def __init__(self, game: Game, turn: Turn, legal: list[Option]) -> None:
        self._game, self._turn, rules = game, turn, game.rules
        self._table = table = scoring(rules)
        self._stakes = stakes = stakes_for(rules, game.player(turn.player))
        # Points that are taken over may come from a correction, which need not fit the dice.
        self._unit = gcd(*table.keeps.values(), *(option.points for option in legal))

        gap = game.gap_to_lead(turn.player)
        for_tie = gap - STEP == stakes.room and rules.ties is Ties.SHARED
        # All gaps that not even a penalty could lose are alike, and share one table.
        gap, leads = max(gap, -stakes.penalty), game.leaders == [turn.player]
        self._lead = self._share = Lead(gap, leads, level=1 if for_tie else 0)
        is_last_turn = game.final_round is not None or turn.round == rules.rounds
        if is_last_turn and game.needed_to_lead(turn) > 0:
            self.objective = Objective.TIE if for_tie else Objective.LEAD
            if rules.ties is Ties.SHARED:
                rivals = [other.total for other in game.players if other.id != turn.player]
                self._share = Lead(gap, leads, level=1 / (1 + rivals.count(max(rivals))))
        else:
            self.objective = Objective.POINTS

        # Points alone would count a roll that wins at once as nothing, and would prefer a sure bank
        # just short of an exact target. So a win counts as the whole way to the target, and landing
        # on it, which saves at least a turn, as one more average roll.
        kinds = roll_kinds(table)
        self._progress, self._finish = MostPoints(), None
        if kinds.wins.any() or stakes.room is not None:
            win = min(rules.target, HIGHEST_WORTH_OF_A_WIN)
            average_roll = float(kinds.weights[-1] @ kinds.points[kinds.offers].max(axis=0))
            self._progress = MostPoints(1, win, stakes.room, average_roll)
            self._finish = MostPoints(0, 1, stakes.room, 1)
        for goal in MostPoints(), self._lead, self._share, self._progress:
            tail(table, stakes, goal, self._unit)  # refuses before any table is worked out

    def progress(self, option: Option) -> float:
        """Its worth in points, with the ways to finish the game counted in."""
        return self._worth(self._progress, option)

    def share(self, option: Option) -> float:
        """Its chance of first place, where those who are level split that between them."""
        return self._worth(self._share, option)

    def choice(self, option: Option) -> Choice:
        banks = option.action is Action.BANK
        return Choice(
            option.keep,
            option.action,
            option.dice,
            farkle_chance=0 if banks else float(roll_kinds(self._table).farkle[option.dice - 1]),
            expected_points=self._worth(MostPoints(), option),
            lead_chance=min(1.0, self._worth(self._lead, option)),
            finish_chance=min(1.0, self._worth(self._finish, option)) if self._finish else 0,
            result=self._result_of_bank(option.keep) if banks else None,
        )

    def _worth(self, goal: Goal, option: Option) -> float:
        if option.action is Action.BANK:
            return goal.worth(self._stakes.banked(option.points))
        solved = odds(self._table, self._stakes, goal, self._unit)
        return solved.of_rolling(option.points, option.dice)

    def _result_of_bank(self, keep: Dice | None) -> Result | None:
        after = play(self._game, Keep(keep, bank=True) if keep else Bank())
        if after.turn:
            return None
        if self._turn.player not in after.winners:
            return Result.LOSS
        return Result.SHARED_WIN if after.winners[1:] else Result.WIN


def review_turn(turn: PlayedTurn) -> ReviewedTurn:
    """The answers are remembered, so a turn costs next to nothing the second time."""
    verdicts = [
        Verdict(turn.number, one.situation.players[0].id, one.roll, one.points, *_judge(one))
        for one in turn.decisions
    ]
    before, after = map(_between_turns, (turn.before, turn.after))
    return ReviewedTurn(turn.number, before, after, verdicts, turn.player, turn.unseen)


def _between_turns(situation: Situation | Game) -> dict[int, float]:
    if isinstance(situation, Game):
        return win_chances(situation)
    return best_chances(situation, (Option(None, Action.ROLL, 0, situation.rules.dice_count),))


@lru_cache(maxsize=20_000)
def _judge(decision: Decision) -> tuple[Option, Option, float, float]:
    """What was chosen, what was best, and the costs of the chosen and of the worst option."""
    situation, points, roll, keep, action = decision
    legal = keeps(situation.rules, situation.players[0], points, roll)
    chances = {option: win_chance(situation, option) for option in legal}
    chosen = next(option for option in chances if (option.keep, option.action) == (keep, action))
    best = max((chosen, *chances), key=chances.__getitem__)
    return chosen, best, chances[best] - chances[chosen], chances[best] - min(chances.values())
