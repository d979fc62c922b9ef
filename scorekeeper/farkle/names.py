"""What counts as a name, and when two names are the same."""

import unicodedata
from functools import lru_cache

LONGEST_NAME = 40
LONGEST_NOTE = 100

# Direction overrides would reorder whatever is printed after the name.
_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(text: str, longest: int = LONGEST_NAME, what: str = "A name") -> str:
    """Trim and normalise a name, or raise ValueError with the reason that it is none."""
    name = text.strip()
    # Normalising takes quadratic time, and joins at most four characters into one.
    if len(name) <= 4 * longest:
        name = unicodedata.normalize("NFC", name)
    if not 1 <= len(name) <= longest:
        raise ValueError(f"{what} has 1 to {longest} characters, not {len(name)}.")
    for character in name:
        if is_control(character):
            raise ValueError(f"{what} cannot hold the control character U+{ord(character):04X}.")
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise ValueError(f"{what} needs a character that can be seen.")
    return name


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for names that differ only in case. Long text must be cut first, or this is slow."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _OVERRIDES
    )
