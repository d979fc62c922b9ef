"""Counts the bytes of games that the present thread stores, so that they can be rationed."""

from contextvars import ContextVar

_stored = ContextVar("stored", default=0)


def add(size: int) -> None:
    _stored.set(_stored.get() + size)


def take() -> int:
    """Gives the bytes that were stored since the last call."""
    size = _stored.get()
    _stored.set(0)
    return size
