"""What holds in any game: generated rules, and moves of every kind, legal or not."""

from collections import defaultdict
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.farkle import moves
from scorekeeper.farkle.allowed import ACTIONS, allowed, bankable_keeps
from scorekeeper.farkle.corrections import as_corrected
from scorekeeper.farkle.history import Log
from scorekeeper.farkle.refusals import Refusal
from scorekeeper.farkle.sheet import FinishedTurn, with_all_rolls
from scorekeeper.farkle.state import seat
from scorekeeper.farkle.table import seat_rematch

from ..support import strategies


@st.composite
def logs(draw):
    log, chance = (
        Log.begin(draw(strategies.rules), seat(["Ann", "Bo", "Cy"])),
        Random(draw(st.integers())),
    )
    for _ in range(80):
        with suppress(Refusal):
            log.enter(strategies.some_move(chance, log.game))
    return log


def at_the_table(game):
    """A game without its bookkeeping."""
    return replace(
        game, version=0, next_player_id=0, rejudged=0, undoable=None, redoable=None, rules_changes=0
    )


class Past:
    """Enough of one to ask whether a move is accepted."""

    def __init__(self, log):
        self.entry = log.entry

    def lines(self, first):
        return defaultdict(lambda: None)


def again(log):
    """The same log, as it was after each entry."""
    create, game, _ = log.entries[0]
    growing = Log.begin(game.rules, create)
    yield growing
    for entry in log.entries[1:]:
        assert growing.enter(entry.event) == entry
        yield growing


def accepts(log, game, move):
    try:
        if isinstance(move, moves.Rematch):
            seat_rematch(game)
        Log(game, Past(log)).enter(move)
    except Refusal:
        return False
    return True


@settings(max_examples=100)
@given(logs())
def test_undo_and_redo_restore_the_game_and_its_sheet(log):
    done, undone = [], []
    for grown in again(log):
        event, game = grown.entries[-1].event, grown.game
        now = at_the_table(game), game.undoable, grown.sheet()
        if isinstance(event, moves.Undo):
            undone.append(done.pop())
        elif isinstance(event, moves.Redo):
            done.append(undone.pop())
        else:
            done, undone = [*done, now], []
        assert now == done[-1]
        assert (game.redoable is not None) == bool(undone)


@settings(max_examples=100)
@given(logs())
def test_a_correction_gives_what_a_replay_from_the_start_gives(log):
    def scores(game):
        unnamed = tuple(replace(player, name="") for player in game.players)
        return replace(at_the_table(game), players=unnamed, name=None, counted=True)

    for grown in again(log):
        if isinstance(grown.entries[-1].event, moves.Correction):
            replayed = [step.after for step in as_corrected(list(grown.steps())[::-1])]
            assert scores([grown.entry(1).game, *replayed][-1]) == scores(grown.game)


@settings(max_examples=100)
@given(logs(), st.integers(0, 1000))
def test_removing_an_inserted_turn_gives_the_game_back(log, place):
    before, turn = (at_the_table(log.game), log.sheet()), place % (log.game.turns_finished + 1) + 1
    was_over = not log.game.turn
    try:
        log.enter(moves.InsertTurn(turn, 0, finish=was_over))
    except Refusal:
        return
    log.enter(moves.RemoveTurn(turn, finish=was_over))
    assert (at_the_table(log.game), log.sheet()) == before


@settings(max_examples=100)
@given(logs())
def test_the_sheet_adds_up(log):
    for grown in again(log):
        game, lines = grown.game, grown.sheet()
        turns = [line for line in lines if isinstance(line, FinishedTurn)]
        assert [turn.number for turn in turns] == list(range(1, game.turns_finished + 1))
        assert len({(turn.round, turn.player) for turn in turns}) == len(turns)
        for player in game.players:
            assert player.total == sum(line.change for line in lines if line.player == player.id)
            own = [turn.outcome for turn in turns if turn.player == player.id]
            assert (player.began, player.played) == (bool(own), bool(set(own) - {"forfeited"}))
        for turn in turns:
            rolls = with_all_rolls(turn, lambda version: log.entry(version).game).rolls
            kept = sum(roll.points for roll in rolls)
            assert turn.declared or turn.points == turn.taken_over + kept


@settings(max_examples=50)
@given(logs())
def test_allowed_tells_the_truth(log):
    for _, game, _ in log.entries:
        tries = {
            "roll": moves.Roll((1,) * (game.turn.dice_left if game.turn else 6)),
            "keep": moves.Keep(game.keep_options[-1].dice if game.keep_options else (1,)),
            "bank": moves.Bank(),
            "declare_keep": moves.DeclareKeep((1,)),
            "declare_farkle": moves.DeclareFarkle(),
            "declare_turn": moves.DeclareTurn(0),
            "piggyback": moves.Piggyback(),
            "undo": moves.Undo(),
            "redo": moves.Redo(),
            "join": moves.Join("Newcomer"),
            "finish": moves.Finish(),
            "rematch": moves.Rematch("next"),
        }
        assert allowed(game) == [name for name in ACTIONS if accepts(log, game, tries[name])]
        if game.turn:
            keeps = (option.dice for option in game.keep_options)
            bankable = [keep for keep in keeps if accepts(log, game, moves.Keep(keep, bank=True))]
            assert bankable_keeps(game, game.turn) == bankable
