"""What counts as a name, and when two names are the same."""

import unicodedata

LONGEST_NAME = 40

# Direction overrides would reorder whatever is printed after the name.
_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(text: str) -> str:
    """Trim and normalise a name, or raise ValueError with the reason that it is none."""
    name = unicodedata.normalize("NFC", text.strip())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise ValueError(f"A name has 1 to {LONGEST_NAME} characters, not {len(name)}.")
    for character in name:
        if is_control(character):
            raise ValueError(f"A name cannot hold the control character U+{ord(character):04X}.")
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise ValueError("A name needs a character that can be seen.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _OVERRIDES
    )
