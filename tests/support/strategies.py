"""Generated rules and moves."""

from hypothesis import strategies as st

from scorekeeper.farkle import moves
from scorekeeper.farkle.rules import RULES, house_rules

CHOICES = {
    name: tuple(map(str, RULES[name].values))
    for name in ("preset", "extra_alike", "ending", "ties")
}

COMBINATIONS = (
    *("four_alike", "five_alike", "six_alike", "straight", "low_straight", "high_straight"),
    *("three_pairs", "four_and_pair", "two_triples", "full_house", "no_score_roll"),
)


def points(least, most):
    return st.integers(least // 50, most // 50).map(lambda steps: steps * 50)


def _row(dice, points):
    return {"dice": dice} | ({"wins": True} if points is None else {"points": points})


_dice = st.lists(st.integers(1, 6), min_size=3, max_size=6).map(lambda dice: tuple(sorted(dice)))
own_rows = st.dictionaries(_dice | st.just((1, 1, 1)), points(0, 3000) | st.none(), max_size=5).map(
    lambda rows: [_row(*row) for row in rows.items()]
)

overrides = st.fixed_dictionaries(
    {"target": points(300, 4000), "piggyback": st.booleans()},
    optional={
        **{option: st.sampled_from(choices) for option, choices in CHOICES.items()},
        **{option: points(0, 3000) for option in COMBINATIONS},
        **{option: points(50, 1200) for option in ("single_one", "single_five", "three_ones")},
        **{o: points(0, 600) for o in ("opening_minimum", "turn_minimum", "farkle_penalty")},
        **{o: st.booleans() for o in ("hot_dice_must_roll", "exact_target", "require_dice")},
        "penalty_stops_at_zero": st.booleans(),
        "rounds": st.integers(0, 6),
        "combinations": own_rows,
        "dice_count": st.sampled_from((5, 6)),
        "max_players": st.integers(3, 5),
        "farkle_penalty_after": st.integers(1, 3),
    },
)
rules = overrides.map(lambda chosen: house_rules(**chosen))


_CHANGES = {
    "preset": CHOICES["preset"],
    "target": (1000, 3000),
    "rounds": (0, 2, 5),
    "dice_count": (5, 6),
    "turn_minimum": (0, 350),
    "piggyback": (False, True),
    "combinations": ([], [{"dice": (2, 2, 3), "points": 250}]),
}


def some_move(chance, game):
    """A move that is often legal, and now and then is not."""
    due = game.turn.dice_left if game.turn and chance.random() < 0.95 else chance.randint(1, 6)
    roll = tuple(sorted(chance.choices(range(1, 7), k=due)))
    part = tuple(sorted(chance.sample(roll, chance.randint(1, due))))
    bank = chance.random() < 0.4
    kept = chance.choice(game.keep_options).dice if game.keep_options else part
    player = chance.choice(game.players).id
    name = chance.choice(("Ann", "ANN", "Dag", "Eli", "Fia", "Gro"))
    score = chance.choice((0, 50, 300, 500, 1000, 2500))
    seats = tuple(chance.sample(game.seats, len(game.seats)))
    rule, values = chance.choice(list(_CHANGES.items()))
    turn = chance.randint(1, game.turns_finished + 1)
    options = {"drop_later": chance.random() < 0.5, "finish": chance.random() < 0.3}
    weighted = {
        moves.Roll(roll): 4,
        moves.Roll(roll, keep_best=True, bank=bank): 6,
        moves.Roll(roll, part, bank=bank, player=player): 1,
        moves.Keep(kept, bank): 20 if game.keep_options else 0.5,
        moves.DeclareKeep(chance.choice((part, (1,), (5,))), bank): 2,
        moves.Bank(): 2,
        moves.DeclareFarkle(): 1,
        moves.DeclareTurn(score): 3,
        moves.Piggyback(): 12 if game.offer else 0.2,
        moves.Correct(turn, score, **options): 3,
        moves.InsertTurn(turn, score, **options): 1.5,
        moves.RemoveTurn(turn, **options): 1.5,
        moves.Redo(): 8 if game.redoable else 0.2,
        moves.Adjust(player, chance.choice((-500, 50, 1000)), chance.choice((None, "Fine"))): 1,
        moves.RemovePlayer(player): 0.5,
        moves.ChangeGame(name=name, counted=bank): 0.4,
        moves.ChangeGame(seats=seats): 1,
        moves.Undo(): 3,
        moves.Join(name): 0.7,
        moves.ChangePlayer(player, name=name): 0.5,
        moves.ChangePlayer(player, active=chance.random() < 0.5): 2,
        moves.Finish(): 0.3,
    }
    new_rules = moves.ChangeGame(rules={rule: chance.choice(values)})
    return chance.choices([*weighted, new_rules], [*weighted.values(), 1])[0]
