import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"


def missing(what):
    """Skip on a machine that lacks a program. In CI nothing may be lacking."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
