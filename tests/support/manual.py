"""The manual's own commands, so that tests run what an owner would paste."""

import re

from . import ROOT


def blocks(page, heading):
    """The code under a heading."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)


def file_written(heading):
    """What a step of the installation writes with tee."""
    return re.search(r"<<END\n(.*?)^END$", blocks("install.md", heading)[0], re.S | re.M)[1]
