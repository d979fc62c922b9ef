import csv
import io
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.farkle.old_games import log_of
from scorekeeper.spreadsheets.grid import Unreadable
from scorekeeper.spreadsheets.results import read_results

NOW = datetime(2026, 1, 1, tzinfo=UTC)
SHEET = [
    ["Date", "Game", "Åse", "Bjørn", "Cy"],
    ["2019-12-24", "Påske, på hytta", "10250", "8400", ""],
    ["2020-01-02", "", "", "10100", "-50"],
]
GAMES = [
    ("2019-12-24 12:00", "Påske, på hytta", {"Åse": 10250, "Bjørn": 8400}),
    ("2020-01-02 12:00", None, {"Bjørn": 10100, "Cy": -50}),
]


def saved(rows, encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def games_in(file, order=None):
    return read_results(file.encode() if isinstance(file, str) else file, order, NOW)


def read(file, order=None):
    return [
        (f"{game.began:%Y-%m-%d %H:%M}", game.name, {one.name: one.total for one in game.scores})
        for game in games_in(file, order)
    ]


def faults(file, order=None):
    with pytest.raises(Unreadable) as refusal:
        read(file, order)
    return [(fault.code, f"{fault.letters}{fault.row or ''}") for fault in refusal.value.faults]


def dated(*dates):
    return saved([["Date", "Ann", "Bo"], *([date, 100, 50] for date in dates)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_any_encoding_and_separator(encoding, separator):
    assert read(saved(SHEET, encoding, delimiter=separator)) == GAMES


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Åse", "Ø", "Pål", "Zoë", "O’Neil", "SÆUNN"])
def test_one_letter_is_enough_to_tell_the_encoding(name, encoding):
    ((_, _, totals),) = read(f"Dato;{name};Bo\r\n24.12.2019;100;50".encode(encoding))
    assert totals == {name: 100, "Bo": 50}


HEADER, *ROWS = SHEET
LAYOUTS = {
    "titles": [["Farkle, dice; and us"], ["Date:", "2024-01-01"], [], *SHEET],
    "empty rows": [[""] * 5, HEADER, [], ROWS[0], [" "], ["Summer"], ROWS[1], [""] * 5],
    "case and spaces": [[" DATO ", "spill", "Åse ", " Bjørn", "Cy"], *ROWS],
    "any heading over the dates": [["Our games"], ["", *HEADER[1:]], *ROWS],
    "columns reversed": [row[::-1] for row in SHEET],
    "a margin": [["", *row, ""] for row in SHEET],
    "sums": [*SHEET, ["Total", "", "10250", "18500", "-50"]],
    "numbered": [[first, *row] for first, row in zip(("Nr.", 1, 2), SHEET, strict=True)],
    "notes": [[*row, last] for last, row in zip(("Sky", "sun", "rain"), SHEET, strict=True)],
    "one note": [[*row, last] for last, row in zip(("Sky", "", "rain"), SHEET, strict=True)],
    "a note with a number": [
        [*row, last] for last, row in zip(("Day", "17. mai", "Jul"), SHEET, strict=True)
    ],
    "figures that are no totals": [
        [*HEADER, "Game #", "Winning score"],
        [*ROWS[0], 1, 10250],
        [*ROWS[1], 2, 10100],
    ],
    "dashes": [HEADER, [*ROWS[0][:4], "–"], ROWS[1]],
    "a row for each player": [
        ["Dato", "Spillnavn", "Spiller", "Poeng"],
        *([at[:10], name, *score] for at, name, totals in GAMES for score in totals.items()),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(layout):
    assert read(saved(LAYOUTS[layout], delimiter=";", lineterminator="\r")) == GAMES


@pytest.mark.parametrize(
    ("cell", "total"),
    [
        *((cell, 10250) for cell in ("10 250", "10\xa0250", "10,250", "10.250", "10’250")),
        *((cell, 10250) for cell in ("10250.0", "10.250,00", "+10250", "１０２５０")),
        *(("−50", -50), ("0", 0), ("137", 137), ("-1,000,000", -1_000_000)),
    ],
)
def test_totals(cell, total):
    assert read(f"Date\tAnn\tBo\n2020-01-01\t{cell}\t0")[0][2]["Ann"] == total


@pytest.mark.parametrize("cell", ["10,25", "0.250", "1.03E+04", "1000001", "1O250", "n/a", "(50)"])
def test_what_is_no_total(cell):
    assert faults(f"Date;Ann;Bo;Cy\n2020-01-01;{cell};0;0") == [("bad_total", "B2")]


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        *((cell, "12:00") for cell in ("24.12.2019", "24/12/19", "12/24/2019", "2019/12/24")),
        *((cell, "12:00") for cell in ("24-Dec-19", "December 24th, 2019", "24. 12. 2019")),
        *((cell, "12:00") for cell in ("tirsdag 24. desember 2019", "Tue 24 Dec 2019", "20191224")),
        *((cell, "19:30") for cell in ("24.12.2019 kl. 19.30", "12/24/19 7:30 PM")),
        *((cell, "19:30") for cell in ("2019-12-24 19:30", "2019-12-24T20:30:00.000+01:00")),
        ("2019-12-24 20:30:00 +0100", "19:30"),
    ],
)
def test_dates(cell, time):
    assert read(dated(cell))[0][0] == f"2019-12-24 {time}"


@pytest.mark.parametrize("cell", ["", "Dec 2019", "24.12", "2019-02-30", "43823", "0019-12-24"])
def test_what_is_no_date(cell):
    assert faults(dated(cell)) == [("bad_date", "A2")]


def test_day_and_month_are_told_apart_over_the_whole_file():
    assert read(dated("1/2/2020", "13/2/2020"))[0][0] == "2020-02-01 12:00"
    assert read(dated("1/2/2020", "2/13/2020"))[0][0] == "2020-01-02 12:00"
    unclear = dated("3/3/2020", "1/2/2020", "2020-12-24")
    assert faults(unclear) == [("ambiguous_dates", "A3")]
    assert read(unclear, "dmy")[1][0] == "2020-02-01 12:00"
    assert read(unclear, "mdy")[1][0] == "2020-01-02 12:00"
    assert faults(dated("13/2/2020", "2/14/2020", "15/2/2020")) == [("mixed_dates", "A3")]
    assert faults(dated("13/2/2020"), "mdy") == [("mixed_dates", "A2")]


@pytest.mark.parametrize(
    ("file", "ranks"),
    [
        ("Date,A,B,C\n2020-01-01,100,300,300", [3, 1, 1]),
        ("Date,A,B,C,Winner\n2020-01-01,100,300,200,a", [1, 2, 3]),
        ("Date,A,B,C,Won\n2020-01-01,100,300,200,A & C", [1, 3, 1]),
        ("Date,A,B,C,Won\n2020-01-01,100,300,200,", [3, 1, 2]),
        ("Date,Name,Total,Won\n2020-01-01,A,100,TRUE\n2020-01-01,B,300,FALSE", [1, 2]),
        ("Date,Name,Total,Rank\n2020-01-01,A,100,2\n2020-01-01,B,100,1", [2, 1]),
        ("Date,Name,Total,Rank\n2020-01-01,A,100,1\n2020-01-01,B,300,2", [2, 1]),
        ("Date,Name,Total,Rank\n2020-01-01,A,100,1\n2020-01-01,B,-50,3", [1, 3]),
    ],
)
def test_the_highest_total_wins_unless_the_file_says_otherwise(file, ranks):
    (game,) = games_in(file)
    assert list(log_of(game.scores, None).game.ranks.values()) == ranks


REFUSED = {
    "workbook": (b"PK\x03\x04\x14\x00", ""),
    "not_text": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", ""),
    "no_header": ("2020-01-01,100,50\n2020-01-02,100,50", ""),
    "no_games": ("Date,Ann,Bo\n", ""),
    "open_quote": ('Date,Ann,Bo,Notes\n2020-01-01,1,2,"so\n2020-01-02,1,2,', "2"),
    "no_heading": ("Date,Ann,Bo\n2020-01-01,10250,8400,500", "D2"),
    "split_total": ("Date,Ann,Bo,Cy\n2020-01-01,10,250,8400", "B2"),
    "unclear_shape": ("Date,Name,Ann,Bo,Total\n2020-01-01,Yule,300,100,400", "E2"),
    "bad_total": ("Date,Ann,Bo,Cy\n2020-01-01,100,50,ca 500\n2020-01-02,100,50,", "D2"),
    "name_taken": ("Date,Ann,ANN\n2020-01-01,100,50", "C1"),
    "invalid_name": (f"Date,Ann,{'o' * 41}\n2020-01-01,100,50", "C1"),
    "player_count": ("Title\n\nDate,Ann,Bo\n2020-01-01,100,", "4"),
    "future_date": ("Date,Ann,Bo\n2091-01-01,100,50", "A2"),
    "bad_winner": ("Date,Ann,Bo,Won\n2020-01-01,100,50,Cy", "D2"),
    "bad_won": ("Date,Name,Total,Won\n2020-01-01,Ann,1,hm\n2020-01-01,Bo,2,", "D2"),
    "bad_rank": ("Date,Name,Total,Rank\n2020-01-01,Ann,1,0\n2020-01-01,Bo,2,1", "D2"),
    "too_long": (dated(*["2020-01-01"] * 5001), ""),
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_refusal_names_the_cause_and_the_cell(code):
    file, cell = REFUSED[code]
    assert faults(file) == [(code, cell)]


def test_the_first_twenty_faults_are_named():
    assert faults(dated(*["soon"] * 30)) == [("bad_date", f"A{row}") for row in range(2, 22)]


def test_a_faulty_first_game_is_not_taken_for_the_headings():
    assert faults("When,Ann,Bo\nsoon,100,50\n2020-01-02,100,50") == [("bad_date", "A2")]


def test_a_row_that_has_strayed_from_its_game_is_not_lost():
    def file(day, name):
        rows = [["x", name, f"2020-01-0{day}", "Ann", 300, 1]]
        rows += [["x", "Jul", "2020-01-01", player, 100, 0] for player in ("Bo", "Cy")]
        return saved([["game", "game_name", "began_at", "name", "total", "won"], *rows])

    assert read(file(1, "Yule")) == [
        ("2020-01-01 12:00", "Yule", {"Ann": 300, "Bo": 100, "Cy": 100})
    ]
    assert faults(file(2, "Jul")) == [("player_count", "2")]


CELLS = st.sampled_from(
    [*HEADER, *ROWS[0], "Name", "Total", "Won", "Rank", "1", "0", "-", '"', "1/2/20", "\0", "٣"]
)


@settings(max_examples=300)
@given(st.lists(st.lists(CELLS, max_size=6), max_size=3), st.lists(CELLS, max_size=3))
def test_a_file_is_refused_or_gives_games_that_the_engine_takes(rows, more):
    file = "\n".join(map(";".join, [HEADER + more, ROWS[0] + more[::-1], *rows]))
    with suppress(Unreadable):
        for game in games_in(file):
            assert log_of(game.scores, game.name).game.winners
