"""Ids and times."""

from .clock import clamped, now, stamp
from .ids import new_id

__all__ = ["clamped", "new_id", "now", "stamp"]
