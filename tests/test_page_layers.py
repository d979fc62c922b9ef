"""The page's folders have an order, as the Python's have in pyproject.toml."""

import re

from .support import ROOT

PAGE = ROOT / "scorekeeper" / "scorepad"

# A folder imports only from itself and from those before it.
LAYERS = [
    *("api", "forecast", "words", "ui", "sync"),
    *("screens/rules", "screens/club", "screens/conflict"),
    *("screens/game/play", "screens/game/sheet", "screens/game/table", "screens/game"),
    *("screens/games", "screens/leaderboard", "screens/start", "."),
]


def layer(file):
    folder = file.parent.relative_to(PAGE).as_posix()
    return LAYERS.index("words" if folder.startswith("words/") else folder)


def test_no_folder_imports_from_a_later_one():
    imports = [
        (file, (file.parent / path).resolve())
        for file in PAGE.rglob("*.js")
        for path in re.findall(r'"(\.\.?/[^"]+\.js)"', file.read_text(encoding="utf-8"))
    ]
    assert len(imports) > 100
    assert [(file, used) for file, used in imports if layer(used) > layer(file)] == []
