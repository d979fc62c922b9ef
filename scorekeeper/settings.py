"""Settings, read from SCOREKEEPER_* environment variables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import quote, urlsplit

from platformdirs import user_data_path


class BadSetting(Exception):
    """The message is one line that names the variable."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    signup_key: str | None = field(default=None, repr=False)
    cors_origins: tuple[str, ...] = ()
    rate_limit: bool = True
    rate_limit_storage: str = field(default="memory://", repr=False)
    trusted_proxies: int = 0
    max_streams: int = 1024

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        def text(name: str) -> str:
            return environment.get(f"SCOREKEEPER_{name}", "").strip()

        def count(name: str, default: int) -> int:
            if text(name) and not (text(name).isdecimal() and len(text(name)) < 6):
                raise BadSetting(f"SCOREKEEPER_{name} must be a number from 0 to 99999.")
            return int(text(name) or default)

        rate_limit = text("RATE_LIMIT").lower() or "on"
        if rate_limit not in ("on", "off"):
            raise BadSetting("SCOREKEEPER_RATE_LIMIT must be on or off.")
        if not (text("SIGNUP_KEY").isascii() and text("SIGNUP_KEY").isprintable()):
            raise BadSetting(
                "SCOREKEEPER_SIGNUP_KEY travels in a header, so it can hold only ASCII letters, "
                "digits and punctuation."
            )
        return cls(
            database_url=text("DATABASE_URL") or _default_database_url(),
            signup_key=text("SIGNUP_KEY") or None,
            cors_origins=tuple(map(_origin, text("CORS_ORIGINS").replace(",", " ").split())),
            rate_limit=rate_limit == "on",
            rate_limit_storage=text("RATE_LIMIT_STORAGE") or cls.rate_limit_storage,
            trusted_proxies=count("TRUSTED_PROXIES", cls.trusted_proxies),
            max_streams=count("MAX_STREAMS", cls.max_streams),
        )


def unknown_settings(environment: Mapping[str, str] = os.environ) -> list[str]:
    """A warning for each variable that looks like a setting and is none."""
    known = [f"SCOREKEEPER_{setting.name.upper()}" for setting in fields(Settings)]
    return [
        f"{name} is not a setting. The nearest is {get_close_matches(name, known, 1, 0)[0]}."
        for name in environment
        if name.startswith("SCOREKEEPER_") and name not in known
    ]


def data_folder() -> Path:
    return user_data_path("scorekeeper", appauthor=False)


def _default_database_url() -> str:
    path = data_folder() / "scorekeeper.db"
    return f"sqlite:///{quote(str(path))}"


def _origin(text: str) -> str:
    origin = text.rstrip("/").lower()
    try:
        parts = urlsplit(origin)
        if origin == "*" or (origin == f"{parts.scheme}://{parts.netloc}" and "*" not in origin):
            return origin
    except ValueError:
        pass
    raise BadSetting(
        f"SCOREKEEPER_CORS_ORIGINS takes origins like https://app.example, not {text}."
    )
