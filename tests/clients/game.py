"""A game through a generated client, with no cast."""

from typing import TypeVar

from farkle_client import Client
from farkle_client.api.play import bank, create_game, keep, play, roll
from farkle_client.api.statistics import get_stats
from farkle_client.api.table import enter_moves
from farkle_client.api.your_data import export_game, import_game
from farkle_client.models import (
    HouseRules,
    Import,
    Move,
    Moves,
    NewGame,
    NewKeep,
    NewRoll,
    Problem,
)

T = TypeVar("T")


def accepted(reply: T | Problem | None) -> T:
    if reply is None or isinstance(reply, Problem):
        raise SystemExit(reply)
    return reply


api = Client("http://localhost:8000")
body = NewGame(["Åse", "Bo"], rules=HouseRules(target=2000))
game = accepted(create_game.sync(client=api, body=body))

if isinstance(problem := bank.sync(game.id, client=api), Problem):
    print(problem.code)
while game.turn:
    dice = [1, 1, 1, 2, 3, 4] if game.turn.player == 1 else [2, 2, 3, 3, 4, 6]
    rolled, key = NewRoll(dice, expected_version=game.version), f"roll {game.version}"
    game = accepted(roll.sync(game.id, client=api, body=rolled, idempotency_key=key))
    if game.turn and game.turn.keep_options:
        best = NewKeep(game.turn.keep_options[0].dice, bank=True)
        game = accepted(keep.sync(game.id, client=api, body=best))
print(*game.winners, ",".join(str(player.total) for player in game.players))
print(accepted(get_stats.sync(game.id, client=api)).players[0].best_turn)

# Replies go back in through their JSON.
file = accepted(export_game.sync(game.id, client=api))
print(accepted(import_game.sync(client=api, body=Import.from_dict(file.to_dict()))).status)
rules = HouseRules.from_dict(game.rules.to_dict())
game = accepted(create_game.sync(client=api, body=NewGame(["Cleo", "Dag"], rules=rules)))

accepted(enter_moves.sync(game.id, client=api, body=Moves([Move("declare_turn", points=350)])))
accepted(roll.sync(game.id, client=api, body=NewRoll([1, 1, 5, 2, 3, 4], keep=[1, 1])))
print(accepted(play.sync(game.id, client=api, body="bank")).splitlines()[1])
