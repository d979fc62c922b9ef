"""Files, cells and dates as people save and type them."""

import tracemalloc
from contextlib import suppress
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.farkle.old_games import log_of
from scorekeeper.spreadsheets.headings import OUR_COLUMNS, Role
from scorekeeper.spreadsheets.objections import Unreadable

from .files import games_in, objections, read, refusal, saved, totals

SHEET = [
    ["Date", "Game", "Åse", "Bjørn", "Cy"],
    ["2019-12-24", "Påske, på hytta", "10250", "8400", ""],
    ["2020-01-02", "", "", "10100", "-50"],
]
GAMES = [
    ("2019-12-24", "Påske, på hytta", {"Åse": 10250, "Bjørn": 8400}),
    ("2020-01-02", None, {"Bjørn": 10100, "Cy": -50}),
]


def dated(*dates):
    return saved([["Date", "Ann", "Bo"], *([date, 100, 50] for date in dates)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_any_encoding_and_separator(encoding, separator):
    assert read(saved(SHEET, encoding, delimiter=separator)) == GAMES


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Åse", "Ø", "Pål", "Zoë", "O’Neil", "SÆUNN"])
def test_one_letter_is_enough_to_tell_the_encoding(name, encoding):
    assert totals(f"Dato;{name};Bo\r\n24.12.2019;100;50".encode(encoding)) == [
        {name: 100, "Bo": 50}
    ]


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
        [*HEADER, "Game #", "Lasted", "Season", "Began"],
        [*ROWS[0], 1, 45, 2019, "19:30"],
        [*ROWS[1], 2, 50, 2020, "20:00"],
    ],
    "row numbers under no heading": [[at, *row] for at, row in zip(("", 0, 1), SHEET, strict=True)],
    "sums with no label": [*SHEET, ["", "", "10250", "18500", "-50"]],
    "headings again": [HEADER, ROWS[0], HEADER, ROWS[1]],
    "300,000 empty rows": [*SHEET, *[[""] * 5] * 300_000],
    "a note of 32,000 accents": [
        [*row, last]
        for last, row in zip(("", "'a" + "\u0315\u0300" * 16_000, ""), SHEET, strict=True)
    ],
    "a name and a total for each seat": [
        ["Date", "Game", "Player 1", "Score 1", "Player 2", "Score 2", "Player 3", "Score 3"],
        [*ROWS[0][:2], "Åse", 10250, "Bjørn", 8400],
        [*ROWS[1][:2], "Bjørn", 10100, "", "", "Cy", -50],
    ],
    "the names, and then their totals": [
        ["Date", "Game", "Player 1", "Player 2", "Score 1", "Score 2"],
        [*ROWS[0][:2], "Åse", "Bjørn", 10250, 8400],
        [*ROWS[1][:2], "Bjørn", "Cy", 10100, -50],
    ],
    "the date and the game only in a game's first row": [
        ["Date", "Game", "Name", "Final score", "Farkles"],
        [*ROWS[0][:2], "Åse", 10250, 3],
        ["", "", "Bjørn", 8400, 6],
        [*ROWS[1][:2], "Bjørn", 10100, 2],
        ["", "", "Cy", -50, 9],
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
    file = f"Date\tAnn\tBo|2020-01-01\t{cell}\t0"
    assert totals(file, columns="date,total,total", zeros="played") == [{"Ann": total, "Bo": 0}]


@pytest.mark.parametrize("cell", ["10,25", "0.250", "1.03E+04", "1000001", "1O250", "n/a", "(50)"])
def test_what_is_no_total(cell):
    file = f"Date;Ann;Bo;Cy|2020-01-01;{cell};100;350|2020-01-02;500;50;100"
    assert objections(file) == [("bad_total", "B2")]


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        *((cell, "") for cell in ("24.12.2019", "24/12/19", "12/24/2019", "2019/12/24")),
        *((cell, "") for cell in ("24-Dec-19", "December 24th, 2019", "24. 12. 2019")),
        *((cell, "") for cell in ("tirsdag 24. desember 2019", "Tue 24 Dec 2019", "20191224")),
        *((cell, "T19:30:00+00:00") for cell in ("24.12.2019 kl. 19.30", "12/24/19 7:30 PM")),
        *((cell, "T19:30:00+00:00") for cell in ("2019-12-24 19:30", "24 Dec 2019 19:30 UTC")),
        *((cell, "") for cell in ("2019-12-24 00:00:00", "2019-12-24T12:00:00.000Z")),
        ("Tue Dec 24 2019 00:00:00 GMT+0100 (Central European Standard Time)", ""),
        ("Tue Dec 24 2019 20:30:00 GMT+0100 (CET)", "T20:30:00+01:00"),
        ("2019-12-24T20:30:00.000+01:00", "T20:30:00+01:00"),
        ("2019-12-24 20:30:00 +0100", "T20:30:00+01:00"),
    ],
)
def test_dates(cell, time):
    assert read(dated(cell))[0][0] == f"2019-12-24{time}"


@pytest.mark.parametrize(
    "cell", ["", "Dec 2019", "24.12", "24.12 kl 19", "2019-02-30", "43823", "0019-12-24"]
)
def test_what_is_no_date(cell):
    assert objections(dated(cell, "2020-01-01")) == [("bad_date", "A2")]


def days(file, **told):
    return [began for began, _, _ in read(file, **told)]


def test_day_and_month_are_told_apart_over_the_whole_file():
    assert days(dated("1/2/2020", "13/2/2020"))[0] == "2020-02-01"
    assert days(dated("1/2/2020", "2/13/2020"))[0] == "2020-01-02"
    unclear = dated("3/3/2020", "1/2/2020", "2020-12-24")
    assert objections(unclear) == [("ambiguous_dates", "A3")]
    assert days(unclear, dates="dmy")[1] == "2020-02-01"
    assert days(unclear, dates="mdy")[1] == "2020-01-02"
    assert objections(dated("13/2/2020", "2/14/2020", "15/2/2020")) == [("mixed_dates", "A3")]
    assert objections(dated("13/2/2020"), dates="mdy") == [("mixed_dates", "A2")]


def test_with_hyphens_the_year_may_come_first():
    assert "Say dates=dmy or dates=ymd." in str(refusal(dated("19-12-24")))
    assert days(dated("19-12-24"), dates="ymd") == ["2019-12-24"]
    assert days(dated("19-12-24"), dates="dmy") == days(dated("19.12.24")) == ["2024-12-19"]
    assert days(dated("19-12-24", "98-01-02")) == ["2019-12-24", "1998-01-02"]


def test_a_time_is_in_the_senders_zone_unless_it_has_an_offset():
    file = dated("2020-07-14 21:30", "2020-07-14T21:30Z", "2020-07-14")
    assert days(file, time_zone=ZoneInfo("Europe/Oslo")) == [
        *("2020-07-14T21:30:00+02:00", "2020-07-14T21:30:00+00:00", "2020-07-14")
    ]


def test_a_day_and_its_time_may_stand_in_two_columns():
    file = "Date,Time,Ann,Bo|24.12.2019,19:30,100,50|,20:15,50,100"
    assert days(file, columns="date,date,total,total") == [
        *("2019-12-24T19:30:00+00:00", "2019-12-24T20:15:00+00:00")
    ]


ROLES = {
    "Date,A,B,C": "date,total,total,total",
    "Date,A,B,C,Won": "date,total,total,total,won",
    "Date,Name,Total,Won": "date,name,total,won",
    "Date,Name,Total,Rank": "date,name,total,place",
    "Date,A,Place,B,Place": "date,total,place,total,place",
}


@pytest.mark.parametrize(
    ("file", "ranks"),
    [
        ("Date,A,B,C\n2020-01-01,100,300,300", [3, 1, 1]),
        ("Date,A,B,C,Won\n2020-01-01,100,300,200,a", [1, 2, 3]),
        ("Date,A,B,C,Won\n2020-01-01,100,300,200,A & C", [1, 3, 1]),
        ("Date,A,B,C,Won\n2020-01-01,100,300,200,", [3, 1, 2]),
        ("Date,A,Place,B,Place\n2020-01-01,100,2nd,100,1st", [2, 1]),
        ("Date,Name,Total,Won\n2020-01-01,A,100,A\n2020-01-01,B,300,A", [1, 2]),
        ("Date,Name,Total,Won\n2020-01-01,A,100,TRUE\n2020-01-01,B,300,FALSE", [1, 2]),
        ("Date,Name,Total,Rank\n2020-01-01,A,100,2\n2020-01-01,B,100,1", [2, 1]),
        ("Date,Name,Total,Rank\n2020-01-01,A,100,1\n2020-01-01,B,300,2", [2, 1]),
        ("Date,Name,Total,Rank\n2020-01-01,A,100,1\n2020-01-01,B,-50,3", [1, 3]),
    ],
)
def test_the_highest_total_wins_unless_the_file_says_otherwise(file, ranks):
    (game,) = games_in(file, columns=ROLES[file.partition("\n")[0]])
    assert list(log_of(game.scores, None).game.ranks.values()) == ranks


REFUSED = {
    "workbook": (b"PK\x03\x04\x14\x00", ""),
    "not_text": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", ""),
    "json": ('{"format_version": 2,\n"events": ["a", "b"]}', ""),
    "one_line": ("Date,Ann,Bo2020-01-01,100,50", ""),
    "long_row": (f"Date,Ann,Bo,Notes\n2020-01-01,100,50,{'o' * 140_000}", "2"),
    "too_wide": (f"Date,Name,Total{',x' * 300}\n2020-01-01,Ann,100", ""),
    "no_date": ("Game,Ann,Bo\n1,100,50\n2,50,100", ""),
    "no_totals": ("Date,Ann,Bo\n2020-01-01,1,2\n2020-01-02,2,1", ""),
    "ambiguous_zeros": ("Date,Ann,Bo\n2020-01-01,100,0\n2020-01-02,0,50", "C2"),
    "no_games": ("Date,Ann,Bo\n", ""),
    "open_quote": ('Date,Ann,Bo,Notes\n2020-01-01,1,2,"so\n2020-01-02,1,2,', "2"),
    "no_heading": ("Date,Ann,Bo\n2020-01-01,10250,8400,500", "D2"),
    "bad_total": ("Date,Ann,Bo,Cy\n2020-01-01,100,50,ca 500\n2020-01-02,100,50,", "D2"),
    "name_taken": ("Date,Ann,ANN\n2020-01-01,100,50", "C1"),
    "invalid_name": (f"Date,Ann,{'o' * 41}\n2020-01-01,100,50", "C1"),
    "player_count": ("Title\n\nDate,Ann,Bo\n2020-01-01,100,\n2020-01-02,100,50", "4"),
    "future_date": ("Date,Ann,Bo\n2091-01-01,100,50", "A2"),
    "bad_winner": ("Date,Ann,Bo,Won\n2020-01-01,100,50,Cy", "D2"),
    "bad_rank": ("Date,Name,Total,Rank\n2020-01-01,Ann,50,0\n2020-01-01,Bo,100,1", "D2"),
    "too_long": (dated(*["2020-01-01"] * 5001), ""),
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_refusal_names_the_cause_and_the_cell(code):
    file, cell = REFUSED[code]
    assert objections(file) == [(code, cell)]


def test_the_first_twenty_objections_are_named():
    assert objections(dated(*["soon"] * 30)) == [("bad_date", f"A{row}") for row in range(2, 22)]


def test_a_faulty_first_game_is_not_taken_for_the_headings():
    assert objections("When,Ann,Bo\nsoon,100,50\n2020-01-02,100,50") == [("bad_date", "A2")]


def test_a_row_that_has_strayed_from_its_game_in_our_own_file_is_not_lost():
    rows = [["x", "", "2020-01-02", "Ann", 1, 300, 1]]
    rows += [["x", "", "2020-01-01", player, 2, 100, 0] for player in ("Bo", "Cy")]
    assert objections(saved([[name for name, _, _ in OUR_COLUMNS], *rows])) == [
        ("player_count", "A2")
    ]


def test_spaces_that_cannot_be_seen_make_no_new_player():
    names = "Eva Lund", "Eva\xa0Lund", "Eva \xa0 Lund"
    rows = [f"2020-01-0{day},{name},100|,Bo,50" for day, name in enumerate(names, 1)]
    assert totals("|".join(["Date,Name,Total", *rows])) == [{"Eva Lund": 100, "Bo": 50}] * 3


def test_a_row_of_millions_of_cells_is_refused_before_it_is_split():
    file = b"Date,Ann,Bo\n" + b"50," * 1_000_000
    tracemalloc.start()
    found, (_, peak) = objections(file), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found == [("long_row", "2")]
    assert peak < 10 * len(file)


CELLS = st.sampled_from(
    [*HEADER, *ROWS[0], "Name", "Total", "Won", "Rank", "1", "0", "-", '"', "1/2/20", "\0", "٣"]
)


@settings(max_examples=300)
@given(
    st.lists(st.lists(CELLS, max_size=6), max_size=3),
    st.lists(CELLS, max_size=3),
    st.just([]) | st.lists(st.sampled_from(Role), min_size=5, max_size=8),
)
def test_a_file_is_refused_or_gives_games_that_the_engine_takes(rows, more, roles):
    file = "\n".join(map(";".join, [HEADER + more, ROWS[0] + more[::-1], *rows]))
    with suppress(Unreadable):
        for game in games_in(file, ",".join(roles), date="2020-01-01"):
            assert log_of(game.scores, game.name).game.winners


def test_each_blocks_sums_and_the_sums_of_them_all_are_no_games():
    blocks = "2019-01-05,10250,8400|2019-02-05,7300,10100|,17550,18500|"
    blocks += "2020-01-05,10050,50|2020-02-05,150,10200|,10200,10250|,27750,28750"
    assert [game["Åse"] for game in totals(f"Date,Åse,Bo|{blocks}")] == [10250, 7300, 10050, 150]
