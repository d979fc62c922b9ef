"""Who may do what. Every route names one of the levels at the end of this file."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass

from flask import g, request

from ...store.clubs.clubs import Key
from ..context import settings, store
from ..limits import rates
from ..problems import Problem

SCHEME = "key"
# Whoever scores a game may delete it at this version, as after a mistaken rematch.
EMPTY_VERSION = 1


@dataclass(frozen=True)
class Access:
    check: Callable[[str], None]  # given the id in the path, if there is one
    security: list[dict[str, list[str]]]
    errors: tuple[int, ...] = (401, 403, 429)

    def counting(self, what: str) -> "Access":
        """This access, with each request also counted against one of the rate limits."""

        def check(path_id: str) -> None:
            self.check(path_id)
            rates.spend(what)

        return Access(check, self.security, (*self.errors, 429))


def callers_club() -> str | None:
    """The club of the key that this request was let in with."""
    key: Key | None = g.get("key")
    return key.club if key else None


def caller_manages() -> bool:
    """True for the owner's key, and for anyone in an open game."""
    key: Key | None = g.get("key")
    return key is None or key.owner


def rights(game_id: str) -> dict[str, bool]:
    """What the caller may do to a game, by the checks that the writes themselves make."""
    try:
        _key_for_game(game_id)
    except Problem as problem:
        if problem.status == 429:
            raise
        return {"score": False, "manage": False}
    return {"score": True, "manage": caller_manages()}


def bearer() -> str | None:
    """The key that was sent. Only a missing header gives None: a faulty one is a bad key."""
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, secret = header.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def _unauthorized(detail: str) -> Problem:
    return Problem(401, "unauthorized", detail, {"WWW-Authenticate": "Bearer"})


def _forbidden(detail: str) -> Problem:
    return Problem(403, "forbidden", detail)


def _key(without_one: str) -> Key:
    secret = bearer()
    if secret is None:
        raise _unauthorized(f"{without_one} Send it as Authorization: Bearer <key>.")
    key = store().clubs.find_key(secret)
    if key is None:
        rates.spend("failed keys")
        raise _unauthorized("That key is not valid. It may be mistyped, or have been revoked.")
    g.key = key
    return key


def _club_key(without_one: str) -> Key:
    key = _key(without_one)
    if key.game:
        raise _forbidden("That key only scores one game and its rematches.")
    return key


def _refuse_watcher(key: Key) -> None:
    if key.watch:
        raise _forbidden("That key only reads the club's lists.")


def _key_for_game(game_id: str) -> Key | None:
    """None for an open game, which needs no key."""
    club = store().clubs.club_of(game_id)
    if club is None:
        return None
    key = _key("This game belongs to a club, so changing it needs a key of that club.")
    if key.club != club:
        raise _forbidden("That key belongs to another club.")
    _refuse_watcher(key)
    if key.game and not store().clubs.scores(key, game_id):
        raise _forbidden("That key scores another game.")
    return key


def _score(game_id: str) -> None:
    _key_for_game(game_id)


def _rematch(game_id: str) -> None:
    if not _key_for_game(game_id) and settings().signup_key:
        raise _unauthorized("This server makes no new open games. Start one with a club's key.")


def _delete(game_id: str) -> None:
    key = _key_for_game(game_id)
    if key and not key.owner and store().read.version(game_id) > EMPTY_VERSION:
        raise _forbidden("Only the owner's key deletes a game in which anything has been entered.")


def _make_games(_: str) -> None:
    if bearer() is not None or settings().signup_key:
        _refuse_watcher(_club_key("On this server a new game needs a club's key."))


def _add_to_club(_: str) -> None:
    _refuse_watcher(_club_key("This needs a club's key, from POST /clubs."))


def _list(_: str) -> None:
    _club_key(
        "An open game is found by its id alone, which whoever runs the server can look up with "
        "`scorekeeper games`. A list needs a club's key, from POST /clubs."
    )


def _manage(_: str) -> None:
    if not _club_key("This needs the key of the club's owner.").owner:
        raise _forbidden("Only the key of the club's owner may do this.")


def _sign_up(_: str) -> None:
    # Counted before the comparison, so that the limit also stops guessing.
    rates.spend("clubs")
    wanted, given = settings().signup_key, bearer() or ""
    # Headers arrive as Latin-1, whatever bytes were sent.
    if wanted and not hmac.compare_digest(given.encode("latin-1", "replace"), wanted.encode()):
        raise _unauthorized("On this server a new club needs the sign-up key as its bearer.")


_KEY: list[dict[str, list[str]]] = [{SCHEME: []}]
_KEY_OR_NONE = [*_KEY, {}]

ANYONE = Access(lambda _: None, [], ())
ANYONE_WITH_ANY_KEY = Access(ANYONE.check, _KEY_OR_NONE, (429,))
SCORER = Access(_score, _KEY_OR_NONE)
REMATCHER = Access(_rematch, _KEY_OR_NONE)
DELETER = Access(_delete, _KEY_OR_NONE)
GAME_MAKER = Access(_make_games, _KEY_OR_NONE)
CLUB_MAKER = Access(_sign_up, _KEY_OR_NONE)
READER = Access(_list, _KEY)
MEMBER = Access(_add_to_club, _KEY)
OWNER = Access(_manage, _KEY)
