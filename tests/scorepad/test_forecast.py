"""The page's forecast and the engine make the same of every move."""

import json
import random
from collections import Counter
from types import SimpleNamespace
from typing import get_args

import pytest
from msgspec import to_builtins
from msgspec.structs import asdict

from scorekeeper.api.schemas.game import GameSchema
from scorekeeper.api.schemas.turns import AdjustmentSchema
from scorekeeper.farkle import moves
from scorekeeper.farkle.allowed import allowed
from scorekeeper.farkle.history import Log
from scorekeeper.farkle.refusals import Refusal
from scorekeeper.farkle.rules import RULES, STANDARD, house_rules
from scorekeeper.farkle.scoring import scoring
from scorekeeper.farkle.sheet import Adjustment, FinishedTurn
from scorekeeper.farkle.state import Outcome, seat

GAMES = 150
MOVES = 70
ON_SHEET = "number", "round", "player", "outcome", "points", "change", "total", "taken_over"
GAME, ADJUSTMENTS = GameSchema(), AdjustmentSchema(many=True)
AT = "2026-01-01T00:00:00.000Z"

# Each move is forecast in three ways: on the forecast's own states, as with no server; on the
# server's last answer with its log; and on that answer with no log, where it may decline.
FORECAST = """async (json) => {
  const { forecast, newGame } = await import("./scorepad/forecast/referee.js");
  const { seats, first, steps, tables } = JSON.parse(json);
  const { id, name, counted, open, created_at, updated_at } = first.game;
  const about = { id, name, counted, open, created_at, updated_at };
  const keepsFor = (rules) => tables[rules.single_five];
  const sorted = (value) => JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part);
  // Of `reached_at`, only the order has a meaning.
  const comparable = ({ game, sheet }) => {
    const order = [...new Set(game.players.map((one) => one.reached_at))].sort((a, b) => a - b);
    const players = game.players.map((p) => ({ ...p, reached_at: order.indexOf(p.reached_at) }));
    return sorted({ ...game, rules: JSON.stringify(game.rules), players, ...sheet });
  };
  let own = newGame(about, seats, first.game.rules);
  let answered = { ...first, log: own.log };
  const differences = comparable(own) === comparable(first) ? [] : [["at the start", own, first]];
  let withoutLog = 0;
  for (const { move, server } of steps) {
    const wanted = server.game ? comparable(server) : sorted(server);
    const check = (way, from) => {
      let next, made;
      try {
        next = forecast(from, move, keepsFor);
        if (!next && !from.log) return;
        made = next && comparable(next);
      } catch (error) {
        const { code, ...facts } = error.problem ?? { code: error.stack };
        made = sorted({ code, ...(code === "correction_conflict" && facts) });
      }
      if (!from.log) withoutLog++;
      if (made !== wanted) differences.push([way, move, JSON.parse(made), JSON.parse(wanted)]);
      return next;
    };
    own = check("on its own", own) ?? own;
    check("with the log", answered);
    check("with no log", { ...answered, log: null });
    if (differences.length) break;
    if (server.game) {
      const log = { ...answered.log, events: [...answered.log.events, server.game.entry] };
      answered = { ...server, log };
    }
  }
  return JSON.stringify({ differences, withoutLog });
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
    up = game.turn.player if game.turn else player.id
    to_target = game.rules.target - game.player(up).total
    turn, score = chance.randint(1, game.turns_finished + 1), chance.choice((0, 100, 300, 2000))
    options = {"drop_later": chance.random() < 0.5, "finish": chance.random() < 0.3}
    name = chance.choice(("Ann", "ANN", "Eli", "Fia", "Gro"))
    may_rematch = "rematch" in allowed(game)
    mending = 0.8 if game.turn else 3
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
        (moves.Join(name), 0.6),
        (moves.ChangePlayer(player.id, active=not player.active), 0.8),
        (moves.ChangePlayer(up, active=False), 5 if game.turn and game.turn.begun else 0),
        (moves.RemovePlayer(player.id), 0.4),
        (moves.Adjust(player.id, chance.choice((-200, 100, 1000)), "Fine"), 1),
        (moves.ChangeGame(seats=tuple(chance.sample(game.seats, len(game.seats)))), 0.5),
        (moves.ChangeGame(rules={"piggyback": True, "single_five": 100}), 0.2),
        (moves.ChangePlayer(player.id, name=name), 0.3),
        (moves.ChangeGame(name=chance.choice(("", name)), counted=bank), 0.3),
        (moves.Correct(turn, score, **options), mending),
        (moves.InsertTurn(turn, score, **options), mending),
        (moves.RemoveTurn(turn, **options), mending),
        (moves.Finish(), 0.2),
        (moves.RematchDeleted() if game.rematch else moves.Rematch("next"), 2 * may_rematch),
    ]
    return chance.choices(*zip(*weighted, strict=True))[0]


def as_answered(log):
    game, lines = log.game, log.sheet()
    record = SimpleNamespace(
        id="id",
        club=None,
        day=None,
        created_at=AT,
        updated_at=AT,
        game=game,
        event=log.entries[-1].event,
    )
    finished = [line for line in lines if isinstance(line, FinishedTurn)]
    adjusted = [
        line for line in lines if isinstance(line, Adjustment) and line.player in game.seats
    ]
    turns = [{field: getattr(turn, field) for field in ON_SHEET} for turn in finished]
    sheet = {"turns": turns, "adjustments": ADJUSTMENTS.dump(adjusted)}
    return {"game": GAME.dump(record), "sheet": sheet}


def played(chance, log):
    """Each move, with the engine's answer: a refusal, or the game and its sheet."""
    for _ in range(MOVES):
        move = some_move(chance, log.game)
        try:
            log.enter(move)
            answer = as_answered(log)
        except Refusal as refusal:
            answer = {"code": refusal.code}
            answer |= refusal.facts if refusal.code == "correction_conflict" else {}
        yield {"move": to_builtins(move) | {"at": AT}, "server": answer}


def what_happened(move, answer):
    if "code" in answer:
        return [answer["code"], answer.get("cause")]
    game = answer["game"]
    flags = [flag for flag in ("dropped_from", "finish") if flag in game["entry"]]
    outcome = game["last"] and game["last"]["outcome"]
    return ["accepted", move["type"], game["status"], outcome, *(f"with {flag}" for flag in flags)]


def compare(phone, seeds):
    """Gives how often each kind of move, outcome and refusal came up."""
    phone.page.goto(phone.url)
    seen = Counter()
    for seed in seeds:
        chance = random.Random(seed)
        create = seat(["Ann", "Bo", "Cy", "Di"][: chance.randint(2, 4)])
        log = Log.begin(house_rules(**some_rules(chance)), create)
        first, steps = as_answered(log), list(played(chance, log))
        tables = {  # of the rules that score, the moves change only this one
            rules.single_five: [{"dice": d, "points": p} for d, p in scoring(rules).keeps.items()]
            for rules in {entry.game.rules for entry in log.entries}
        }
        asked = {"seats": to_builtins(create.players), "first": first, "steps": steps}
        found = json.loads(phone.page.evaluate(FORECAST, json.dumps(asked | {"tables": tables})))
        for *where, forecast, engine in found["differences"]:
            assert forecast == engine, f"seed {seed}, {where}"
        seen["without a log"] += found["withoutLog"]
        seen.update(what for step in steps for what in what_happened(*step.values()))
    return seen


@pytest.mark.everyday
def test_the_forecast_agrees_with_the_engine_on_every_move(phone):
    seen = compare(phone, range(GAMES))
    assert min(seen["accepted"], seen["without a log"]) > 5000
    kinds = {moves.type_of(kind) for kind in get_args(moves.Move)} - {"declare_result"}
    rare = {*Outcome, "final_round", "finished", "with dropped_from", "with finish"}
    rare |= {"below_minimum", "must_roll", "no_offer", "would_end_game", "name_taken"}
    rare |= {"correction_conflict", "forfeit_moved", "rematch_started", "has_played"}
    assert {what for what in kinds | rare if seen[what] < 3} == set()


def test_the_forecast_agrees_in_more_such_games(phone):
    assert compare(phone, range(GAMES, 2 * GAMES))["accepted"] > 5000
