"""The page's forecast and the engine make the same of every move."""

import json
import random
from collections import Counter
from types import SimpleNamespace

import pytest
from msgspec import to_builtins
from msgspec.structs import asdict

from scorekeeper.api.schemas.game import GameSchema
from scorekeeper.farkle import moves
from scorekeeper.farkle.history import Log
from scorekeeper.farkle.refusals import Refusal
from scorekeeper.farkle.rules import RULES, STANDARD, house_rules
from scorekeeper.farkle.scoring import scoring
from scorekeeper.farkle.sheet import FinishedTurn
from scorekeeper.farkle.state import Outcome, seat

GAMES = 200
MOVES = 70
ON_SHEET = "number", "round", "player", "outcome", "points", "change", "total", "taken_over"
SCHEMA = GameSchema()

# The forecast goes on from its own states, as it does offline, but for a move that it leaves to
# the server. It gives what it made of each step.
FORECAST = """async (json) => {
  const { forecast, newGame } = await import("./scorepad/forecast/forecast.js");
  const { seats, first, steps } = JSON.parse(json);
  const { id, name, counted, open, created_at, updated_at } = first;
  const game = newGame({ id, name, counted, open, created_at, updated_at }, seats, first.rules);
  let position = { game, turns: [], earlier: [] };
  let keeps;
  const made = steps.map(({ move, server, keeps: others }) => {
    keeps = others ?? keeps;
    try {
      const next = forecast(position, move, keeps);
      position = next ?? { ...server, earlier: [...position.earlier, position.game] };
      return next && { game: next.game, turns: next.turns };
    } catch (error) {
      return error.problem?.code ?? error.stack;
    }
  });
  return JSON.stringify([game, made]);
}"""


def some_rules(chance):
    """Every option of `Rules` is tried, so that the forecast cannot miss a new one."""

    def some_value(option, standard):
        if isinstance(standard, bool):
            return True
        values = RULES[option].values
        if isinstance(standard, str):
            return chance.choice(list(values))
        if isinstance(standard, tuple):
            rows = {
                tuple(sorted(chance.choices(range(1, 7), k=chance.randint(3, 5)))) for _ in "123"
            }
            worths = {"wins": True}, {"points": 0}, {"points": 400}, {"points": 1200}
            return [{"dice": dice, **chance.choice(worths)} for dice in sorted(rows)]
        return chance.choice(values[: 12 if values.step > 1 else 4])

    chosen = {
        o: some_value(o, value) for o, value in asdict(STANDARD).items() if chance.random() < 0.35
    }
    seats = max(chosen.get("max_players", 8), 4)
    return chosen | {"target": chance.randrange(300, 2500, 50), "max_players": seats}


def some_move(chance, game):
    """Mostly legal play, with now and then a mistake or a change at the table."""
    due = game.turn.dice_left if game.turn and chance.random() < 0.97 else chance.randint(1, 6)
    roll = tuple(sorted(chance.choices(range(1, 7), k=due)))
    part = tuple(sorted(chance.sample(roll, chance.randint(1, due))))
    bank = chance.random() < 0.5
    kept = chance.choice(game.keep_options).dice if game.keep_options else part
    player = chance.choice(game.players)
    to_target = game.rules.target - (game.player(game.turn.player).total if game.turn else 0)
    weighted = [
        (moves.Roll(roll), 12),
        (moves.Roll(roll, bank=True), 3),
        (moves.Roll(roll, part, bank=bank, player=player.id), 1),
        (moves.Keep(kept, bank), 60 if game.keep_options else 0.3),
        (moves.Keep(part, bank), 1),
        (moves.DeclareKeep(chance.choice((part, (1,), (5,))), bank), 3),
        (moves.Bank(), 2),
        (moves.DeclareFarkle(), 2),
        (moves.DeclareTurn(chance.choice((0, 50, 300, 300, 1000, max(to_target, 0)))), 3),
        (moves.Piggyback(), 25 if game.offer else 0.3),
        (moves.Undo(), 3 if game.turn else 20),
        (moves.Redo(), 12 if game.redoable else 0.3),
        (moves.Join(f"Late {game.version}"), 0.4),
        (moves.ChangePlayer(player.id, active=not player.active), 0.8),
        (moves.RemovePlayer(player.id), 0.2),
        (moves.Adjust(player.id, chance.choice((-200, 100, 300))), 1),
        (moves.ChangeGame(seats=tuple(chance.sample(game.seats, len(game.seats)))), 0.5),
        (moves.ChangeGame(rules={"piggyback": True, "single_five": 100}), 0.2),
        (moves.Correct(chance.randint(1, game.turns_finished + 1), 300), 0.4),
        (moves.Finish(), 0.1),
    ]
    return chance.choices(*zip(*weighted, strict=True))[0]


def as_replied(log):
    record = SimpleNamespace(id="id", club=None, created_at="", updated_at="", game=log.game)
    finished = [line for line in log.sheet() if isinstance(line, FinishedTurn)]
    turns = [{field: getattr(turn, field) for field in ON_SHEET} for turn in finished]
    return json.loads(json.dumps({"game": SCHEMA.dump(record), "turns": turns}))


def comparable(game):
    """Of `reached_at`, only the order has a meaning."""
    order = sorted({player["reached_at"] for player in game["players"]})
    players = [p | {"reached_at": order.index(p["reached_at"])} for p in game["players"]]
    return game | {"players": players}


def play(chance, log):
    """Each move, with the engine's answer: a refusal's code, or the game and its turns."""
    rules = None
    for _ in range(MOVES):
        move = some_move(chance, log.game)
        step = {"move": to_builtins(move)}
        if log.game.rules != rules:
            rules = log.game.rules
            step["keeps"] = [{"dice": d, "points": p} for d, p in scoring(rules).keeps.items()]
        of_play = isinstance(move, moves.TurnMove | moves.Undo | moves.Redo | moves.Adjust)
        try:
            log.enter(move)
            yield step | {"server": as_replied(log)}
        except Refusal as refusal:
            if of_play:
                yield step | {"server": refusal.code}
            elif "keeps" in step:
                rules = None


@pytest.mark.everyday
def test_the_forecast_agrees_with_the_engine_on_every_state(phone):
    phone.page.goto(phone.url)
    seen = Counter()
    for seed in range(GAMES):
        chance = random.Random(seed)
        create = seat(["Ann", "Bo", "Cy", "Di"][: chance.randint(2, 4)])
        log = Log.begin(house_rules(**some_rules(chance)), create)
        first = as_replied(log)["game"]
        steps = list(play(chance, log))
        asked = {"seats": to_builtins(create.players), "first": first, "steps": steps}
        begun, made = json.loads(phone.page.evaluate(FORECAST, json.dumps(asked)))
        assert begun == first
        for step, forecast in zip(steps, made, strict=True):
            move, server = step["move"], step["server"]
            where = f"seed {seed}, {move}"
            if forecast is None:
                assert left_to_the_server(move, server["game"]), where
            elif isinstance(server, str) or isinstance(forecast, str):
                assert forecast == server, where
                seen[server] += 1
            else:
                assert comparable(forecast["game"]) == comparable(server["game"]), where
                assert forecast["turns"] == server["turns"], where
                game = server["game"]
                seen.update(
                    ["states", move["type"], game["status"], (game["last"] or {}).get("outcome")]
                )
    assert seen["states"] > 6000
    rare = {*Outcome, "final_round", "finished", "redo", "below_minimum", "must_roll", "no_offer"}
    rare |= {"adjust", "would_end_game"}
    assert {what for what in rare if seen[what] < 3} == set()


def left_to_the_server(move, after):
    if move["type"] in ("undo", "redo"):
        entry = after["redoable" if move["type"] == "undo" else "undoable"]
        return entry["type"] in ("correct", "remove_player")
    return move["type"] != "adjust" and move["type"] in [
        moves.type_of(kind) for kind in (*moves.TableMove.__args__, moves.Correct)
    ]
