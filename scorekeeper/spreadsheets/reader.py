"""From a file's rows to its games, by the roles of its columns."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple

from ..farkle.names import clean_name, name_key
from ..farkle.old_games import Score
from ..farkle.rules import FEWEST_PLAYERS, MOST_PLAYERS, MOST_POINTS
from .cells import DASHES, people_in, person_in, place_in, single_spaced, total_in, yes_in
from .dates import When, best_orders, readings
from .grid import NO_GAMES, Grid, Row
from .headings import our_roles
from .layout import Layout, Seat
from .objections import MOST_OBJECTIONS, Objection, Unreadable

MOST_GAMES = 5000
ZEROS = "absent", "played"

_TOO_MANY = Objection("too_long", f"A file holds at most {MOST_GAMES} games. Send it in parts.")


class Answers(NamedTuple):
    """What the sender says about a file, where the file itself cannot tell."""

    dates: str | None = None  # one of dates.ORDERS
    date: str = ""  # the day, as YYYY-MM-DD, for a file that has none
    zeros: str | None = None  # one of ZEROS
    time_zone: tzinfo = UTC


class OldGame(NamedTuple):
    began: When  # a day, or a moment with its time zone
    name: str | None
    scores: list[Score]


class _Played(NamedTuple):
    """A row in which someone played."""

    row: Row
    seats: list[Seat]  # those that are taken
    date: str
    labels: tuple[str, ...]


def read_games(grid: Grid, layout: Layout, answers: Answers, now: datetime) -> list[OldGame]:
    """Gives every game, or raises Unreadable with the first objections."""
    return _Reading(grid, layout, answers, now).games()


class _Reading:
    """A faulty cell is noted and gives a stand-in, so that one answer can name many."""

    def __init__(self, grid: Grid, layout: Layout, answers: Answers, now: datetime) -> None:
        self._grid, self._layout, self._answers = grid, layout, answers
        self._tomorrow = (now + timedelta(days=1)).date()  # which is today somewhere
        self._is_ours = our_roles(grid.headings) is not None
        self._objections: dict[object, Objection] = {}

    def games(self) -> list[OldGame]:
        played = list(self._played())
        if len({it.date for it in played}) > MOST_GAMES:
            raise Unreadable(_TOO_MANY)  # before the dates are read, which is the slow part
        order = self._answers.dates or self._order(played)
        games: dict[object, tuple[When, list[_Played]]] = {}
        for it in played:
            began = self._when(it, order)
            key = (began, it.labels) if len(self._layout.seats) == 1 else it.row.number
            games.setdefault(key, (began, []))[1].append(it)
            if len(games) > MOST_GAMES:
                raise Unreadable(_TOO_MANY)
        if self._objections and len(self._layout.seats) == 1:
            raise self._refusal()  # without their dates, the rows cannot be put together
        # Our own file has a lone player, with an id of its own, for a game that ended after a turn.
        ids = Counter(it.labels for it in played if self._is_ours)
        read = [
            self._game(began, rows, fewest=1 if ids[rows[0].labels] == 1 else FEWEST_PLAYERS)
            for began, rows in games.values()
        ]
        if self._objections:
            raise self._refusal()
        if not read:
            raise Unreadable(NO_GAMES)
        return read

    def _played(self) -> Iterator[_Played]:
        """An empty date is as the one above, and so is the game if that is empty too."""
        layout = self._layout
        dates, labels = [""] * len(layout.dates), ("",) * len(layout.labels)
        for row in self._grid.rows:
            has_date = any(map(row.cell, layout.dates))
            dates = [row.cell(at) or above for at, above in zip(layout.dates, dates, strict=True)]
            if has_date or any(map(row.cell, layout.labels)):
                labels = tuple(map(row.cell, layout.labels))
            seats = [seat for seat in layout.seats if self._is_taken(row, seat)]
            if seats:
                yield _Played(row, seats, " ".join(dates).strip() or self._answers.date, labels)

    def _is_taken(self, row: Row, seat: Seat) -> bool:
        cell = row.cell(seat.total)
        if cell in DASHES or not (cell or row.cell(seat.name)):
            return False
        return not (seat.name is None and self._answers.zeros == "absent" and total_in(cell) == 0)

    def _order(self, played: list[_Played]) -> str:
        """The order of day, month and year, as all the dates together tell it."""
        orders = best_orders({it.date for it in played})
        for it in played:
            if len({when for order, when in readings(it.date).items() if order in orders}) > 1:
                ways = " or ".join(f"dates={order}" for order in orders)
                cause = f"This date can be read in more than one way. Say {ways}."
                self._note(it.row.objection(self._layout.dates[0], "ambiguous_dates", cause))
                break
        return orders[0]

    def _when(self, played: _Played, order: str) -> When:
        found = readings(played.date)
        when = found.get(order)
        if isinstance(when, datetime) and not when.tzinfo:
            when = when.replace(tzinfo=self._answers.time_zone)
        if when and date(when.year, when.month, when.day) <= self._tomorrow:
            return when
        if when:
            objection = "future_date", "This date has not come yet."
        elif found:
            objection = "mixed_dates", f"This date is not in the order of the rest, {order}."
        elif self._layout.dates or played.date:
            objection = "bad_date", "This needs a date, such as 2019-12-24."
        else:
            objection = (
                "no_date",
                "No column has whole dates. Give a day, as in date=2019-12-24.",
            )
        columns = self._layout.dates
        self._note(
            played.row.objection(columns[0], *objection) if columns else Objection(*objection)
        )
        return self._tomorrow

    def _game(self, began: When, rows: list[_Played], fewest: int) -> OldGame:
        first, taken = rows[0].row, [(it.row, seat) for it in rows for seat in it.seats]
        if not fewest <= len(taken) <= MOST_PLAYERS:
            cause = f"A game has {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(taken)}."
            at = None
            if len(self._layout.seats) == 1 and self._layout.labels:
                at = self._layout.labels[0]
                cause += " It is the rows that have this in the `game` column, and the same date."
            self._note(first.objection(at, "player_count", cause))
            return OldGame(began, None, [])
        names = self._names(taken)
        winners = self._winners(taken, names)
        scores = [
            Score(name, self._total(row, seat), name in winners, self._place(row, seat))
            for (row, seat), name in zip(taken, names, strict=True)
        ]
        title = self._layout.title
        return OldGame(began, self._name(first, title) if first.cell(title) else None, scores)

    def _names(self, taken: list[tuple[Row, Seat]]) -> list[str]:
        names: list[str] = []
        for row, seat in taken:
            row, at = (self._grid.header, seat.total) if seat.name is None else (row, seat.name)
            name = self._name(row, at)
            if name and name_key(name) in map(name_key, names):
                cause = "This name is given twice in one game. A `game` column tells games apart."
                self._note(row.objection(at, "name_taken", cause))
            names.append(name)
        return names

    def _name(self, row: Row, at: int | None) -> str:
        try:
            return clean_name(row.cell(at) if self._is_ours else single_spaced(row.cell(at)))
        except ValueError as error:
            self._note(row.objection(at, "invalid_name", str(error)))
            return ""

    def _total(self, row: Row, seat: Seat) -> int:
        total = total_in(row.cell(seat.total))
        if total is None:
            cause = f"A total is a whole number from -{MOST_POINTS} to {MOST_POINTS}."
            self._note(row.objection(seat.total, "bad_total", cause))
        elif total == 0 and seat.name is None and not self._answers.zeros:
            cause = "A 0 may mean that this player was away. Say zeros=absent or zeros=played."
            self._note(row.objection(seat.total, "ambiguous_zeros", cause), once=True)
        return total or 0

    def _place(self, row: Row, seat: Seat) -> int:
        place = place_in(row.cell(seat.place))
        if row.cell(seat.place) and not place:
            self._note(row.objection(seat.place, "bad_rank", f"A place is 1 to {MOST_PLAYERS}."))
        return place or 0

    def _winners(self, taken: list[tuple[Row, Seat]], names: list[str]) -> set[str]:
        """Those whom the `won` columns name, or mark with a yes."""
        people = dict(zip(map(person_in, names), names, strict=True))
        marks = {(row.number, it.won): name for (row, it), name in zip(taken, names, strict=True)}
        winners = set()
        for row in {row.number: row for row, _ in taken}.values():
            for at in self._layout.winners:
                cell, marked = row.cell(at), marks.get((row.number, at))
                if yes_in(cell) is not None and marked:
                    winners |= {marked} if yes_in(cell) else set()
                elif (listed := people_in(cell, set(people))) <= people.keys():
                    winners |= {people[person] for person in listed}
                elif cell not in DASHES:
                    cause = "This must name players of this game, or say yes or no for one player."
                    self._note(row.objection(at, "bad_winner", cause))
        return winners

    def _note(self, objection: Objection, once: bool = False) -> None:
        """`once` is for a question whose answer holds for the whole file."""
        self._objections.setdefault(objection.code if once else objection, objection)
        if len(self._objections) == MOST_OBJECTIONS:
            raise self._refusal()

    def _refusal(self) -> Unreadable:
        in_order = sorted(self._objections.values(), key=lambda it: (it.row or 0, it.column or 0))
        return Unreadable(*in_order)
