"""Generated rules and moves."""

from hypothesis import strategies as st

from scorekeeper.farkle import moves
from scorekeeper.farkle.rules import CHOICES, house_rules

COMBINATIONS = (
    *("four_alike", "five_alike", "six_alike", "straight", "low_straight", "high_straight"),
    *("three_pairs", "four_and_pair", "two_triples", "full_house", "no_score_roll"),
)


def points(least, most):
    return st.integers(least // 50, most // 50).map(lambda steps: steps * 50)


overrides = st.fixed_dictionaries(
    {"target": points(300, 4000)},
    optional={
        **{option: st.sampled_from(choices) for option, choices in CHOICES.items()},
        **{option: points(0, 3000) for option in COMBINATIONS},
        **{option: points(50, 1200) for option in ("single_one", "single_five", "three_ones")},
        **{o: points(0, 600) for o in ("opening_minimum", "turn_minimum", "farkle_penalty")},
        **{o: st.booleans() for o in ("hot_dice_must_roll", "exact_target", "require_dice")},
        "dice_count": st.sampled_from((5, 6)),
        "max_players": st.integers(3, 5),
        "farkle_penalty_after": st.integers(1, 3),
    },
)
rules = overrides.map(lambda chosen: house_rules(**chosen))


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
    weighted = {
        moves.Roll(roll): 4,
        moves.Roll(roll, keep_best=True, bank=bank): 6,
        moves.Roll(roll, part, bank=bank, player=player): 1,
        moves.Keep(kept, bank): 20 if game.keep_options else 0.5,
        moves.DeclareKeep(chance.choice((part, (1,), (5,))), bank): 2,
        moves.Bank(): 2,
        moves.DeclareFarkle(): 1,
        moves.DeclareTurn(score): 3,
        moves.Correct(chance.randint(1, game.turns_finished + 1), score): 3,
        moves.Undo(): 3,
        moves.Join(name): 0.7,
        moves.ChangePlayer(player, name=name): 0.5,
        moves.ChangePlayer(player, active=chance.random() < 0.5): 2,
        moves.Finish(): 0.3,
    }
    return chance.choices(list(weighted), list(weighted.values()))[0]
