"""Turns as a test writes them: "Ann: 152346 keep 15, 2346".

After the name come moves, parted by commas: a roll with or without `keep DICE`; `keep DICE`;
`aside DICE` for a keep without its roll; `bank`; `farkle`; `paper POINTS`; `piggyback`. A roll or
a keep may end in `bank`.
"""

from scorekeeper.farkle import moves
from scorekeeper.farkle.history import Log
from scorekeeper.farkle.rules import house_rules
from scorekeeper.farkle.sheet import FinishedTurn
from scorekeeper.farkle.state import seat


def dice(text):
    return tuple(sorted(map(int, text.replace(" ", ""))))


def read(line, players):
    name, _, written = line.partition(":")
    player = players[name]
    for move in written.split(","):
        words = move.split()
        bank = words[-1] == "bank"
        match words[:-1] if bank else words:
            case []:
                yield moves.Bank(player)
            case ["farkle"]:
                yield moves.DeclareFarkle(player)
            case ["piggyback"]:
                yield moves.Piggyback(player)
            case ["paper", points]:
                yield moves.DeclareTurn(int(points), player)
            case ["keep", kept]:
                yield moves.Keep(dice(kept), bank, player)
            case ["aside", kept]:
                yield moves.DeclareKeep(dice(kept), bank, player)
            case [roll]:
                yield moves.Roll(dice(roll), bank=bank, player=player)
            case [roll, "keep", kept]:
                yield moves.Roll(dice(roll), dice(kept), bank=bank, player=player)
            case _:
                raise ValueError(move)


class Table:
    """A game played straight on the engine."""

    def __init__(self, names="Ann Bo", **rules):
        self.log = Log.begin(house_rules(**rules), seat(names.split()))

    @property
    def game(self):
        return self.log.game

    @property
    def ids(self):
        return {player.name: player.id for player in self.game.players}

    @property
    def totals(self):
        return {player.name: player.total for player in self.game.players}

    @property
    def up(self):
        return self.game.player(self.game.turn.player).name

    @property
    def winners(self):
        return [self.game.player(player).name for player in self.game.winners]

    @property
    def turns(self):
        return [line for line in self.log.sheet() if isinstance(line, FinishedTurn)]

    def enter(self, move):
        self.log.enter(move)
        return self

    def play(self, *lines):
        for line in lines:
            for move in read(line, self.ids):
                self.enter(move)
        return self

    def undo(self):
        return self.enter(moves.Undo())

    def redo(self):
        return self.enter(moves.Redo())

    def correct(self, turn, points, **options):
        return self.enter(moves.Correct(turn, points, **options))

    def insert_turn(self, before, points, **options):
        return self.enter(moves.InsertTurn(before, points, **options))

    def remove_turn(self, turn, **options):
        return self.enter(moves.RemoveTurn(turn, **options))

    def change_rules(self, **overrides):
        return self.enter(moves.ChangeGame(rules=overrides))

    def reseat(self, names):
        return self.enter(moves.ChangeGame(seats=tuple(self.ids[name] for name in names.split())))

    def adjust(self, name, points):
        return self.enter(moves.Adjust(self.ids[name], points))

    def remove(self, name):
        return self.enter(moves.RemovePlayer(self.ids[name]))

    def sit_out(self, name):
        return self.enter(moves.ChangePlayer(self.ids[name], active=False))

    def come_back(self, name):
        return self.enter(moves.ChangePlayer(self.ids[name], active=True))
