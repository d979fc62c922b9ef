"""A club can be merged or erased between the check of a request's key and its write."""

from sqlalchemy import Connection, select

from ..database import Unavailable
from ..tables import clubs


class ClubEnded(Unavailable):
    """The caller is told to try again, and then learns that its key has ended."""

    def __init__(self) -> None:
        super().__init__("a club was merged or erased while a request to it was on its way")


def check_exists(connection: Connection, club: str) -> None:
    """Call this in a write that adds rows to a club."""
    if connection.scalar(select(clubs.c.id).where(clubs.c.id == club)) is None:
        raise ClubEnded
