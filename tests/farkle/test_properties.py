"""What holds in any game: generated rules, and moves of every kind, legal or not."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.farkle import moves
from scorekeeper.farkle.allowed import ACTIONS, allowed, bankable_keeps
from scorekeeper.farkle.history import Log, enter
from scorekeeper.farkle.refusals import Refusal
from scorekeeper.farkle.replay import replay, standing
from scorekeeper.farkle.sheet import finished_turns
from scorekeeper.farkle.state import seat

from ..support import strategies


@st.composite
def logs(draw):
    log, chance = (
        Log(draw(strategies.rules), seat(["Ann", "Bo", "Cy"])),
        Random(draw(st.integers())),
    )
    for _ in range(80):
        with suppress(Refusal):
            log.enter(strategies.some_move(chance, log.game))
    return log


def at_the_table(game):
    """A game without its bookkeeping."""
    return replace(game, version=0, next_player_id=0, rejudged=0, undoable=None)


def accepts(log, game, move):
    try:
        enter(game, move, log.past)
    except Refusal:
        return False
    return True


@settings(max_examples=150)
@given(logs())
def test_undo_restores_the_earlier_game(log):
    stack = [log.entries[0].game]
    for version, (event, game) in enumerate(log.entries[1:], 2):
        assert game.version == version
        if isinstance(event, moves.Undo):
            stack.pop()
            assert at_the_table(game) == at_the_table(stack[-1])
            assert game.undoable == stack[-1].undoable
        else:
            stack.append(game)


@settings(max_examples=150)
@given(logs())
def test_a_correction_gives_what_a_replay_from_the_start_gives(log):
    for event, game in log.entries:
        if isinstance(event, moves.Correct):
            *_, final = replay(list(standing(game, log.past))[::-1])
            assert at_the_table(final.after) == at_the_table(game)


@settings(max_examples=150)
@given(logs())
def test_the_sheet_adds_up(log):
    turns = finished_turns(log.game, log.past)
    assert [turn.number for turn in turns] == list(range(1, log.game.turns_finished + 1))
    assert len({(turn.round, turn.player) for turn in turns}) == len(turns)
    for player in log.game.players:
        assert player.total == sum(turn.change for turn in turns if turn.player == player.id)
    for turn in turns:
        assert turn.declared or turn.points == sum(roll.points for roll in turn.rolls)


@settings(max_examples=100)
@given(logs())
def test_allowed_tells_the_truth(log):
    for _, game in log.entries:
        tries = {
            "roll": moves.Roll((1,) * (game.turn.dice_left if game.turn else 6)),
            "keep": moves.Keep(game.keep_options[-1].dice if game.keep_options else (1,)),
            "bank": moves.Bank(),
            "declare_keep": moves.DeclareKeep((1,)),
            "declare_farkle": moves.DeclareFarkle(),
            "declare_turn": moves.DeclareTurn(0),
            "undo": moves.Undo(),
            "join": moves.Join("Newcomer"),
            "finish": moves.Finish(),
            "rematch": moves.Rematch("next"),
        }
        assert allowed(game) == [name for name in ACTIONS if accepts(log, game, tries[name])]
        if game.turn:
            keeps = (option.dice for option in game.keep_options)
            bankable = [keep for keep in keeps if accepts(log, game, moves.Keep(keep, bank=True))]
            assert bankable_keeps(game, game.turn) == bankable
