"""Which roles are proposed, what is doubted, and how given roles are read."""

import pytest

from .files import objections, proposal, read, totals, winners

ONE, TWO = "2022-02-05", "2022-03-12"

# Each is read as Ida winning the first game and Ola the second.
CLEAN = {
    "a heading that is on no list": (
        f"Played,Spiller,Ended on,Zilches|{ONE},Ida,10300,2|{ONE},Ola,7650,7"
        f"|{TWO},Ida,5000,4|{TWO},Ola,10050,3"
    ),
    "two games on one day": (
        f"date,gameId,player,points|{ONE},7,Ida,10300|{ONE},7,Ola,7650"
        f"|{ONE},8,Ida,5000|{ONE},8,Ola,10050"
    ),
    "small figures before the total": (
        f"date,player,streak,bonus,total_points|{ONE},Ida,4,150,10300|{ONE},Ola,2,0,7650"
        f"|{TWO},Ida,5,0,5000|{TWO},Ola,2,0,10050"
    ),
    "the total before the name": (
        f"Score,Name,Date|10300,Ida,{ONE}|7650,Ola,{ONE}|5000,Ida,{TWO}|10050,Ola,{TWO}"
    ),
    "a guest's name and total": (
        f"Date,Player,Score,Other player,Their score|{ONE},Ida,10300,Ola,7650"
        f"|{TWO},Ida,5000,Ola,10050"
    ),
    "a day's sum": (
        f"Date,Name,Total|{ONE},Ida,10300|{ONE},Ola,7650|{ONE},Total,17950"
        f"|{TWO},Ida,5000|,Ola,10050|,I alt,15050"
    ),
    "the best in place of a date": (
        f"Date,Ida,Ola|{ONE},10300,7650|{TWO},5000,10050|Max,10300,10050"
    ),
    "a note that says Best": f"Date,Ida,Ola,Note|{ONE},10300,7650,|,5000,15050,Best",
    **{
        f"winners under {heading}": f"Date,Ida,Ola,{heading}|{ONE},500,900,Ida|{TWO},900,500,ola"
        for heading in ("Winners", "Hvem vant", "Who won?")
    },
}


@pytest.mark.parametrize("file", CLEAN)
def test_a_clean_file_goes_in_with_no_question(file):
    assert winners(CLEAN[file]) == ["Ida", "Ola"]
    assert [set(game) for game in totals(CLEAN[file])] == [{"Ida", "Ola"}] * 2


def beside(heading, first, second):
    return f"Date,Ida,Ola,{heading}|{ONE},10300,7650,{first}|{TWO},5000,10050,{second}"


def by_player(heading, *cells):
    rows = f"{ONE},Ida,10300", f"{ONE},Ola,7650", f"{TWO},Ida,5000", f"{TWO},Ola,10050"
    lines = (f"{row},{cell}" for row, cell in zip(rows, cells, strict=True))
    return "|".join([f"Date,Player,Score,{heading}", *lines])


BESIDE, BY_PLAYER = "date,total,total,skip", "date,name,total,skip"
DOUBTFUL = {
    "the largest": (beside("Top", 10300, 10050), "worked_out", "D1", BESIDE),
    "the sum": (beside("Both", 17950, 15050), "worked_out", "D1", BESIDE),
    "the lead": (beside("By", 2650, 5050), "worked_out", "D1", BESIDE),
    "the difference": (beside("Gap", 2650, -5050), "worked_out", "D1", BESIDE),
    "a known figure": (beside("Best turn", 1500, 2000), "maybe_totals", "D1", BESIDE),
    "a player called Won": (beside("Won", 1500, 2000), "maybe_totals", "D1", BESIDE),
    "a goal": (beside("Up to", 10000, 10000), "maybe_target", "D1", "date,total,total,total"),
    "two goals": (beside("Up to", 10000, 5000), "maybe_target", "D1", "date,total,total,total"),
    "the stakes": (beside("Pot", 100, 200), "too_small", "D1", "date,total,total,total"),
    "a word for the winner's total": (beside("Per", "WON", ""), "maybe_winners", "D1", BESIDE),
    "turns with no numbers": (
        f"Date,Ida,Ola|{ONE},350,500|,1000,50|,300,2500|,450,600",
        *("maybe_turns", "B2", "date,total,total"),
    ),
    "a rough total": (beside("Per", "11k", ""), "maybe_winners", "D1", BESIDE),
    "the means": (
        f"Date,Ida,Ola|{ONE},10200,8400|{ONE},7400,10000|,8800,9200",
        *("maybe_summary", "B4", "date,total,total"),
    ),
    "two days": (
        f"Timestamp,Played on,Ida,Ola|2021-05-05 10:00,{ONE},10200,8400",
        *("maybe_dates", "B1", "date,skip,total,total"),
    ),
    "running totals": (
        f"Date,Ida,Ola|{ONE},1350,500|,4000,3050|,7300,3050|,10450,6600",
        *("maybe_turns", "B2", "date,total,total"),
    ),
    "two tables apart": (
        f"Date,Name,Total|{ONE},Ida,500|{ONE},Ola,100||{ONE},Per,50|{ONE},Liv,900",
        *("gap_in_game", "C5", "date,name,total"),
    ),
    "the mean": (beside("Par", 8975, 7525), "worked_out", "D1", BESIDE),
    "a total so far": (beside("Ida so far", 10300, 15300), "maybe_totals", "D1", BESIDE),
    "initials": (beside("Champ", "O", "O"), "maybe_winners", "D1", BESIDE),
    "a guest in one cell": (beside("Guest", "Liv: 10500", ""), "maybe_winners", "D1", BESIDE),
    "a place beside a heading": (beside("Place", 1, 2), "maybe_winners", "D1", BESIDE),
    "a second date": (beside("Date played", ONE, ONE), "maybe_dates", "D1", BESIDE),
    "stars": (by_player("", "", "*", "*", ""), "maybe_winners", "D3", BY_PLAYER),
    "a starred name": (
        f"Date,Name,Total|{ONE},Ida*,500|{ONE},Ola,900",
        *("maybe_winners", "B2", "date,name,total"),
    ),
    "running totals with a farkle and a fine": (
        f"Date,Ida,Ola,Per|{ONE},500,350,50|,4000,-,2500|,3000,5500,3000|,10050,8000,3500",
        *("maybe_turns", "B2", "date,total,total,total"),
    ),
    "a season's running totals": (
        "Date,Ida,Ola|" + "|".join(f"2022-02-0{n},{9050 * n},{8000 * n}" for n in range(1, 5)),
        *("maybe_turns", "B2", "date,total,total"),
    ),
    "sums that miss a row": (
        f"Date,Ida,Ola|{ONE},10250,8400|,7300,10100|{TWO},10000,5400|,17550,18500",
        *("maybe_summary", "B5", "date,total,total"),
    ),
    "the best of each": (
        f"Date,Game,Ida,Ola|{ONE},,10250,8400|{TWO},,7300,10100|,Max,10250,10100",
        *("maybe_summary", "C4", "date,game,total,total"),
    ),
    "each game's sum under any name": (
        f"Date,Name,Total|{ONE},Ida,10250|{ONE},Ola,8400|{ONE},Both,18650",
        *("maybe_summary", "C4", "date,name,total"),
    ),
    "a typo": (beside("Per", 4025, 6100), "odd_total", "D2", "date,total,total,total"),
    "players' names": (beside("Champion", "Ola", "Ola"), "maybe_winners", "D1", BESIDE),
    "marks": (by_player("Crown", "", "x", "x", ""), "maybe_winners", "D1", BY_PLAYER),
    "an order": (by_player("Came", 2, 1, 1, 2), "maybe_winners", "D1", BY_PLAYER),
    "a second score": (by_player("Points", 50, 0, 0, 50), "maybe_totals", "D1", BY_PLAYER),
    "a second name": (by_player("Last name", *"AABB"), "maybe_names", "D1", BY_PLAYER),
    "the lowest wins": (
        by_player("Place", 2, 1, 1, 2),
        *("place_disagrees", "D3", "date,name,total,place"),
    ),
    "two tables on one day": (
        f"Date,Table,Name,Total|{ONE},A,Ida,500|{ONE},A,Ola,100|{ONE},B,Per,50|{ONE},B,Liv,900",
        *("maybe_games", "B1", "date,game,name,total"),
    ),
    "a game turn by turn": (
        f"Date,Round,Ida,Ola|{ONE},1,350,500|,2,1000,50",
        *("maybe_turns", "B1", "date,skip,total,total"),
    ),
    "no headings": (
        f"{ONE},Ida,10300|{ONE},Ola,7650",
        *("maybe_names", "B1", "date,name,total"),
    ),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_doubt_names_its_cell_and_giving_the_proposal_settles_it(case):
    file, code, cell, roles = DOUBTFUL[case]
    assert (objections(file), proposal(file)) == ([(code, cell)], roles)
    assert read(file, columns=roles)


@pytest.mark.parametrize(
    ("file", "first"),
    [
        (f"Date,Ida,Ola,Per|{ONE},10,250,8400", ("split_total", "B2")),
        (f"Date,Name,Ida,Ola,Total|{ONE},Yule,300,100,400", ("maybe_totals", "C1")),
        (f"Date,Name,Ended on,Risked|{ONE},Ida,900,300|{ONE},Ola,500,50", ("maybe_names", "B1")),
        (f"Date,Player,First,Second|{ONE},Ida,900,300|{TWO},Ola,500,50", ("maybe_names", "B1")),
        (
            f"Date,Ida,Ola,,Player,Points|{ONE},10300,7650,,Ida,15300|,5000,10050,,Ola,17700",
            ("maybe_totals", "B1"),
        ),
        (beside("Per", "10500*", "x"), ("bad_total", "D2")),
        (f"{ONE},100,50|{TWO},100,50", ("no_heading", "B1")),
    ],
)
def test_a_file_that_would_be_misread_is_refused(file, first):
    assert objections(file)[0] == first


def test_several_worked_out_columns_do_not_hide_each_other():
    file = beside("Both,By", "17950,2650", "15050,5050")
    assert proposal(file) == "date,total,total,skip,skip"


def test_a_heading_that_only_begins_like_a_known_one_is_a_player():
    assert winners(beside("Won Kim", 10500, 200)) == ["Won Kim", "Ola"]


@pytest.mark.parametrize("name", ["Max", "Beste"])
def test_a_player_whose_name_could_label_a_summary_loses_no_row(name):
    assert winners(f"Date,Name,Total|{ONE},Ida,8250|,{name},10400|,Ola,6000") == [name]
    file = f"Date,Ida,{name},Winner|{ONE},10250,8400,Ida|,7300,10100,{name}"
    assert winners(file, columns="date,total,total,won") == ["Ida", name]


def test_a_player_who_always_wins_on_the_same_total_is_no_target():
    assert winners(beside("Per", 11000, 11000)) == ["Per", "Per"]


def test_a_note_that_reads_like_a_summary_does_not_drop_its_row():
    file = f"Date,Name,Total,Note|{ONE},Ida,500,|,Ola,100,|,Per,900,wins|,Total,1500,"
    assert totals(file) == [{"Ida": 500, "Ola": 100, "Per": 900}]


def test_places_are_totals_only_when_the_sender_says_so():
    file = f"Date,Ida,Ola|{ONE},1,2"
    assert objections(file) == [("no_totals", "")]
    assert totals(file, columns="date,total,total") == [{"Ida": 1, "Ola": 2}]


def test_a_zero_under_a_heading_is_what_the_sender_says():
    file = beside("Per", 0, 0)
    assert objections(file) == [("ambiguous_zeros", "D2")]
    assert totals(file, zeros="absent")[0] == {"Ida": 10300, "Ola": 7650}
    assert totals(file, zeros="played")[0] == {"Ida": 10300, "Ola": 7650, "Per": 0}
    assert totals(f"Date,Name,Total|{ONE},Ida,500|{ONE},Ola,0") == [{"Ida": 500, "Ola": 0}]


def test_a_file_with_no_dates_is_of_the_day_that_is_given():
    file = "Game,Ida,Ola|1,500,100|2,50,900"
    assert [game[:2] for game in read(file, date=ONE)] == [(ONE, None)] * 2
    assert objections(file, date="2091-01-01") == [("future_date", "")]


def test_a_total_belongs_to_the_nearest_name_on_its_left_or_else_to_its_heading():
    file = f"Date,Ida,Guest,Got|{ONE},500,Per,900|{TWO},300,Liv,100"
    assert totals(file, columns="date,total,name,total") == [
        *({"Ida": 500, "Per": 900}, {"Ida": 300, "Liv": 100})
    ]


@pytest.mark.parametrize(
    ("roles", "objection"),
    [
        ("date,name,total", ("column_count", "")),
        ("date,name,total,skip,total", ("column_count", "")),
        ("date,name,total,total", ("unpaired", "C1")),
        ("date,name,total,name", ("unpaired", "D1")),
        ("date,name,skip,skip", ("no_totals", "")),
    ],
)
def test_roles_that_do_not_fit_the_file_are_refused(roles, objection):
    assert objections(by_player("More", 1, 2, 3, 4), columns=roles) == [objection]
