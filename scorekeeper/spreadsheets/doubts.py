"""What in a file speaks against the roles that were proposed for its columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from ..farkle.rules import FEWEST_PLAYERS, STEP
from . import doubtful_rows
from .cells import people_in, person_in, place_in, total_in, yes_in
from .grid import Grid, Row
from .headings import Role
from .objections import Objection
from .proposal import Profile

# Giving the roles settles each of these.
DOUBTS = {
    "worked_out": "In every row, this column can be worked out from the others.",
    "maybe_target": "This column may be the target, since someone reaches it in every row.",
    "too_small": "This column is always far below the winner's total, so it may be no player.",
    "maybe_totals": "This column may hold a player's totals.",
    "maybe_names": "This column may hold the players' names.",
    "maybe_dates": "This column may hold the day on which the game was played.",
    "maybe_games": "This column may tell one game from another.",
    "maybe_winners": "This column may tell who won.",
    "maybe_turns": "The rows may be turns or running totals, but each is read as a whole game.",
    "gap_in_game": "An empty row comes before this one, but both sides are read as one game.",
    "maybe_summary": "This row may sum up other rows. If it does, delete it from the file.",
    "odd_total": f"Farkle's totals are multiples of {STEP}, and this is not.",
    "split_total": "A comma seems to have split this total. Leave it out, or use semicolons.",
    "place_disagrees": "This first place does not have the highest total.",
}

_SPLIT_TOTAL = re.compile(r"-?(?!50,)[1-9]\d?,\d[05]0")  # no game ends on 10, but on 10,250
_ROUGH_TOTAL = re.compile(r"\d ?k\b|\d[ ,.]?\d[05]0\b", re.IGNORECASE)
_TURN = re.compile(r"(round|runde|turn|tur)\b", re.IGNORECASE)
_FAR_BEHIND = 0.2  # of the winner's total; few players end below it in every game
_EVIDENCE = 100  # rows or games; what holds in so many is no coincidence


def doubts_about(
    grid: Grid, columns: list[Profile], roles: list[Role]
) -> tuple[list[Role], list[Objection]]:
    """Also gives the roles again, changed where a doubt makes another role the likelier one."""
    review = _Review(grid, columns, list(roles))
    doubted: dict[Profile, str] = {}
    for column, code in chain(review.totals(), review.other_columns()):
        doubted.setdefault(column, code)
    found = [(_top_row(grid, it.at), it.at, doubted[it]) for it in columns if it in doubted]
    found += chain(review.cells(), review.rows())
    return review.roles, [row.objection(at, code, DOUBTS[code]) for row, at, code in found]


class _Review:
    def __init__(self, grid: Grid, columns: list[Profile], roles: list[Role]) -> None:
        self._grid, self._columns, self.roles = grid, columns, roles
        self._names = self._having(Role.NAME)
        totals = {column.at for column in columns if column.has_totals}
        self._rows = [row for row in grid.rows if not totals.isdisjoint(row.cells)]
        self._groups = self._rows_that_may_be_one_game()
        self._sample = list(islice(chain.from_iterable(self._groups), _EVIDENCE))
        self._figures = {
            column: [total_in(row.cell(column.at)) for row in self._sample]
            for column in columns
            if column.has_totals
        }

    def totals(self) -> Iterator[tuple[Profile, str]]:
        """Doubts about the columns that look like totals, whether they are read or not."""
        return self._totals_beside_names() if self._names else self._totals_under_headings()

    def other_columns(self) -> Iterator[tuple[Profile, str]]:
        yield from ((it, "maybe_names") for it in self._names if Role.NAME not in it.hints)
        winners_are_known = Role.WON in self.roles or Role.PLACE in self.roles
        date_is_headed = any(Role.DATE in column.hints for column in self._having(Role.DATE))
        names = [name for column in self._names for name in column.cells]
        people = set(map(person_in, names or (it.heading for it in self._having(Role.TOTAL))))
        yield from ((it, "maybe_names") for it in self._having(Role.GAME) if self._may_name(it))
        for column in self._having(Role.SKIP):
            if self._may_name(column) or (column.has_words and Role.NAME in column.hints):
                yield column, "maybe_names"
            elif column.has_dates and (Role.DATE in column.hints or not date_is_headed):
                yield column, "maybe_dates"
            elif len(self._names) == 1 and self._parts_games(column):
                self.roles[column.at] = Role.GAME
                yield column, "maybe_games"
            elif self._may_count_turns(column):
                yield column, "maybe_turns"
            elif not winners_are_known and self._may_tell_winners(column, people):
                yield column, "maybe_winners"

    def cells(self) -> Iterator[tuple[Row, int, str]]:
        """The first cell of each column that speaks against its being read so."""
        for column in self._columns:
            is_read = self.roles[column.at] is Role.TOTAL
            under_a_name = not self._names and column.heading and column.may_be_player
            may_be_split = is_read or under_a_name or Role.TOTAL in column.hints
            if may_be_split and self._grid.separator == ",":
                yield from self._first(column.at, "split_total", _is_split)
            if is_read:
                yield from self._first(column.at, "odd_total", _is_odd)
        for column in self._names:
            yield from self._first(column.at, "maybe_winners", _is_starred)

    def rows(self) -> Iterator[tuple[Row, int, str]]:
        """The first row for each doubt about how the rows make up games."""
        totals = [column.at for column in self._having(Role.TOTAL)]
        if not (totals and self._groups):
            return
        doubts = self._rows_of_games(totals) if len(totals) > 1 else self._rows_of_players(*totals)
        for code, rows in doubts.items():
            at = self._having(Role.PLACE)[0].at if code == "place_disagrees" else totals[0]
            yield from ((row, at, code) for row in islice(rows, 1))

    def _rows_of_games(self, totals: list[int]) -> dict[str, Iterable[Row]]:
        days = [rows[:_EVIDENCE] for rows in self._groups[:_EVIDENCE]]
        turns = [doubtful_rows.turns(rows, totals) for rows in days]
        running = [doubtful_rows.running_totals(rows, totals) for rows in (*days, self._sample)]
        if first := list(islice(chain(*turns, *running), 1)):
            return {"maybe_turns": first}  # whose last row would also look like a summary
        dates = [column.at for column in self._having(Role.DATE)]
        return {"maybe_summary": doubtful_rows.summaries(self._rows, totals, dates)}

    def _rows_of_players(self, total: int) -> dict[str, Iterable[Row]]:
        filled = {row.number for row in self._grid.rows}
        gaps = (doubtful_rows.after_gaps(rows, filled) for rows in self._groups[:_EVIDENCE])
        doubts: dict[str, Iterable[Row]] = {
            "gap_in_game": chain.from_iterable(gaps),
            "maybe_summary": doubtful_rows.sums_of_games(self._groups, total),
        }
        places = self._having(Role.PLACE)
        if len(places) == 1 and Role.WON not in self.roles:
            beaten = doubtful_rows.beaten_firsts(self._groups, places[0].at, total)
            doubts["place_disagrees"] = beaten
        return doubts

    def _having(self, role: Role) -> list[Profile]:
        return [column for column in self._columns if self.roles[column.at] is role]

    def _rows_that_may_be_one_game(self) -> list[list[Row]]:
        keys = self._having(Role.DATE) + (self._having(Role.GAME) if self._names else [])
        with_totals = {row.number for row in self._rows}
        groups: dict[tuple[str, ...], list[Row]] = {}
        key = ("",) * len(keys)
        for row in self._grid.rows:
            key = tuple(row.cell(it.at) or above for it, above in zip(keys, key, strict=True))
            if row.number in with_totals:
                groups.setdefault(key, []).append(row)
        return list(groups.values())

    def _totals_beside_names(self) -> Iterator[tuple[Profile, str]]:
        totals = self._having(Role.TOTAL)
        unread = [column for column in self._figures if column not in totals]
        yield from ((it, "worked_out") for it in totals if self._is_worked_out(it, unread))
        are_headed = all(Role.TOTAL in column.hints for column in totals)
        # Several unknown headings may be the players of a table that stands beside this one.
        unknown = [column for column in unread if column.heading and not column.hints]
        for column in unread:
            is_headed = Role.TOTAL in column.hints and Role.SKIP not in column.hints
            if not are_headed or is_headed or (column in unknown and len(unknown) > 1):
                yield column, "maybe_totals"

    def _totals_under_headings(self) -> Iterator[tuple[Profile, str]]:
        totals = self._having(Role.TOTAL)
        others_change = sum(len(column.cells) > 1 for column in totals) >= FEWEST_PLAYERS
        # A sum's parts are differences too, so the likeliest are tried first: from the right.
        for column in sorted(self._figures, key=lambda it: (it in totals, -it.at)):
            left = [it for it in self._having(Role.TOTAL) if it.at < column.at]
            right = [it for it in self._having(Role.TOTAL) if it.at > column.at]
            # Another worked-out column may stand beside it, so fewer are tried as well.
            choices = left + right, left, right, left[:-1]
            if any(self._is_worked_out(column, parts) for parts in choices):
                self.roles[column.at] = Role.SKIP
                yield column, "worked_out"
            elif column not in totals:
                yield column, "maybe_totals"
            elif others_change and self._may_be_target(column, left + right):
                yield column, "maybe_target"
            elif column.heading and self._is_always_far_behind(column, left + right):
                yield column, "too_small"

    def _is_worked_out(self, column: Profile, others: list[Profile]) -> bool:
        holds = [True] * 6
        for own, *beside in zip(*(self._figures[it] for it in (column, *others)), strict=True):
            parts = sorted(part for part in beside if part is not None)
            if own is None or len(parts) < FEWEST_PLAYERS:
                return False
            least, most, mean = parts[0], parts[-1], round(sum(parts) / len(parts))
            ways = most, least, sum(parts), mean, most - parts[-2], most - least
            holds = [held and abs(way) == abs(own) for held, way in zip(holds, ways, strict=True)]
            if not any(holds):
                return False
        return True

    def _may_be_target(self, column: Profile, players: list[Profile]) -> bool:
        """Whether it never changes or is in whole thousands, and someone always reaches it."""
        is_round = all((total or 0) % 1000 == 0 for total in self._figures[column])
        if len(column.cells) > 1 and not (is_round and len(players) >= FEWEST_PLAYERS):
            return False
        rows = zip(*(self._figures[it] for it in (column, *players)), strict=True)
        reached = (own and any(own <= (it or 0) for it in beside) for own, *beside in rows)
        return all(reached)

    def _is_always_far_behind(self, column: Profile, players: list[Profile]) -> bool:
        """As the stakes of a game are, or its best turn. Without it there must be a game left."""
        if len(players) < FEWEST_PLAYERS or max(it or 0 for it in self._figures[column]) <= 0:
            return False
        rows = zip(*(self._figures[it] for it in (column, *players)), strict=True)
        return all((own or 0) <= _FAR_BEHIND * max(it or 0 for it in rest) for own, *rest in rows)

    def _cells_by_group(self, column: Profile) -> Iterator[list[str]]:
        return ([row.cell(column.at) for row in rows] for rows in self._groups[:_EVIDENCE])

    def _may_name(self, column: Profile) -> bool:
        """Whether each day has several rows, with a different word in each."""
        if self._names or not self._groups or not column.has_words or Role.GAME in column.hints:
            return False
        return all(
            all(its) and len(its) == len(set(its)) > 1 for its in self._cells_by_group(column)
        )

    def _parts_games(self, column: Profile) -> bool:
        """Whether it splits some day's rows, and never leaves a player alone."""
        splits = False
        for rows in self._groups:
            cell = ""
            sizes = Counter(cell := row.cell(column.at) or cell for row in rows)
            if min(sizes.values()) < FEWEST_PLAYERS or (len(sizes) > 1 and "" in sizes):
                return False
            splits = splits or len(sizes) > 1
        return splits

    def _may_count_turns(self, column: Profile) -> bool:
        days_repeat = any(len(rows) > 1 for rows in self._groups)
        return bool(_TURN.match(column.heading)) and len(self._names) != 1 and days_repeat

    def _may_tell_winners(self, column: Profile, people: set[str]) -> bool:
        """Whether it mostly holds names or initials, or gives someone in each game a yes or a 1."""
        called = people | {person[:letters] for person in people for letters in (1, 2, 3)}
        naming = sum(people_in(cell, people) <= called for cell in column.cells)
        if column.has_words and 2 * naming > len(column.cells):
            return True
        if not self._names and column.has_words:  # as with WON, 10k or a guest's name and total
            return all(yes_in(cell) or _ROUGH_TOTAL.search(cell) for cell in column.cells)
        if not self._names:
            return Role.PLACE in column.hints and all(map(place_in, column.cells))
        groups = list(self._cells_by_group(column))
        marks = all(set(map(yes_in, cells)) == {True, False} for cells in groups)
        ranks = all(all(map(place_in, cells)) and 1 in map(place_in, cells) for cells in groups)
        return len(self._names) == 1 and (marks or ranks)

    def _first(
        self, at: int, code: str, is_doubtful: Callable[[Row, int], bool]
    ) -> list[tuple[Row, int, str]]:
        rows = (row for row in self._grid.rows if at in row.cells and is_doubtful(row, at))
        return [(row, at, code) for row in islice(rows, 1)]


def _top_row(grid: Grid, at: int) -> Row:
    """The row of a column's heading or, if it has none, of its first cell."""
    return next(row for row in chain([grid.header], grid.rows) if at in row.cells)


def _is_split(row: Row, at: int) -> bool:
    return bool(_SPLIT_TOTAL.fullmatch(f"{row.cell(at)},{row.cell(at + 1)}"))


def _is_odd(row: Row, at: int) -> bool:
    return (total_in(row.cell(at)) or 0) % STEP != 0


def _is_starred(row: Row, at: int) -> bool:
    return row.cell(at).endswith("*")
