"""A whole game by form fields, with typos, through the real curl and with no shell."""

import shutil

from ..support import missing
from ..support.programs import run


def test_a_game_with_no_quotes(serve, sqlite_url, tmp_path):
    if not shutil.which("curl"):
        missing("curl")
    url = f"{serve(sqlite_url).url}/games"

    def curl(line):
        path, *options = line.split(" ")
        return run(tmp_path, "curl", "-sS", f"{url}{path}?format=text", *options)

    assert "tavern" in curl(" -d players=Åse,Bo -d rules.preset=tavren")
    url += "/" + curl(" -d players=Åse,Bo -d rules.preset=tavern -d rules.target=1000").split()[1]
    for line, says in [
        ("/rolls -d dice=11523", "6 dice, not 5"),
        ("/rolls -d dice=115234 -d kep=11", "keep"),
        ("/rolls -d dice=115234 -d keep=11 -d bank=true", "Åse 200"),
        ("/turns -d points=1,50", "plain digits"),
        ("/turns -d points=1500", "Bo wins"),
        ("/turns/2 -X PUT -d points=150", "Bo 150"),
        ("/farkles -X POST", "Bo is up"),
        ("/undo -X POST", "Åse is up"),
        ("/turns -d points=100", "Åse 300"),
        ("/turns -d before=3 -d points=50", "Åse 250"),
        ("/rolls -d dice=1,1,1,2,3,4", "111 (1,000)"),
        ("/keeps -d dice=111 -d bank=true", "Åse wins"),
    ]:
        assert says in curl(line), line
    assert curl("/scoresheet").split()[-3:] == ["1250", "|", "250"]
