"""What the words of a heading hint at. A hint only helps to propose a column's role."""

import re
from enum import StrEnum


class Role(StrEnum):
    """What a column holds."""

    DATE = "date"
    GAME = "game"
    NAME = "name"
    TOTAL = "total"
    PLACE = "place"
    WON = "won"
    SKIP = "skip"


# The results file that we write: each column's heading in English and in Bokmål, and its role.
OUR_COLUMNS = (
    ("game", "Spill", Role.GAME),
    ("game_name", "Spillnavn", Role.GAME),
    ("began_at", "Startet", Role.DATE),
    ("name", "Navn", Role.NAME),
    ("rank", "Plass", Role.PLACE),
    ("total", "Sum", Role.TOTAL),
    ("won", "Vant", Role.WON),
)

_WORDS = {
    Role.DATE: "date dato began startet when når",
    Role.GAME: "game spill spillnavn match kamp",
    Role.NAME: "name navn spillnavn player spiller who hvem",
    Role.TOTAL: "total totals totalt sum sluttsum score points pts poeng poengsum result resultat",
    Role.PLACE: "place rank position pos plass plassering",
    Role.WON: "won win winner winners vant vinner vinnere",
    # Figures that are often kept beside the totals.
    Role.SKIP: (
        "# no nr number nummer id year år time tid minutes minutter round rounds runde runder "
        "turn tur target mål margin diff difference differanse bonus winning best beste high "
        "highest høyeste average snitt running cumulative note notes comment kommentar"
    ),
}
_HINTS = {role: set(words.split()) for role, words in _WORDS.items()}


def hints_in(heading: str) -> set[Role]:
    """`Final score` hints at a total, and `gameId` at a game and at a figure to skip."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])
    words = set(re.findall(r"[^\W\d_]+|#", spaced.casefold()))
    return {role for role, known in _HINTS.items() if words & known}


def our_roles(headings: list[str]) -> list[Role] | None:
    """The roles of a results file that we wrote, and None for any other file."""
    for language in 0, 1:
        roles = {column[language].casefold(): column[2] for column in OUR_COLUMNS}
        if sorted(roles) == sorted(heading.casefold() for heading in headings):
            return [roles[heading.casefold()] for heading in headings]
    return None
