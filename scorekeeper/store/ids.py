"""Ids that cannot be guessed."""

import secrets
import string

# No hyphen: an id must survive a double click and a command line.
_ALPHABET = string.digits + string.ascii_letters


def new_id(length: int = 22) -> str:
    """22 characters hold 130 random bits."""
    number = secrets.randbelow(len(_ALPHABET) ** length)
    return "".join(_ALPHABET[number // 62**place % 62] for place in range(length))
