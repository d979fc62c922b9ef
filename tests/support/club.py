"""The owner of a club, who fills it with games."""

from .client import Game, bearer, ok


class Club:
    def __init__(self, api, key=None):
        self.api, self.key = api, key or api.new_club()

    def game(self, at=None, **points):
        """A finished game in which each player has one turn."""
        body = {"players": list(points), "at": at}
        made = ok(self.api.post("/games", json=body, headers=bearer(self.key)), 201)
        game = Game(self.api, made["id"], self.key)
        return game.play(*(f"{name}: paper {turn}" for name, turn in points.items())).finish()

    def send(self, method, path, **options):
        return self.api.request(method, path, headers=bearer(self.key), **options)

    def rows(self, path, *columns):
        items = self.api.all_of(path, self.key)
        return [tuple(item[column] for column in columns) for item in items]

    def board(self, query=""):
        return self.rows(f"/club/stats?{query}", "name", "wins", "games")

    def game_ids(self, query):
        return [id for (id,) in self.rows(f"/games?limit=1&{query}", "id")]

    def rename(self, name, other):
        return self.send("POST", "/club/renames", json={"from": name, "to": other})

    def merge(self, other):
        return self.send("POST", "/club/merges", json={"key": other.key})

    def save_rules(self, name, **rules):
        return ok(self.send("POST", "/club/rule-sets", json={"name": name, "rules": rules}), 201)

    def archive(self):
        reply = self.send("GET", "/club/archive")
        assert reply.status_code == 200, reply.text
        return reply.content

    def add_archive(self, file):
        return self.send("POST", "/club/archive", content=file)

    def bring_in(self, file):
        return Game(self.api, ok(self.send("POST", "/imports", json=file), 201)["id"], self.key)
