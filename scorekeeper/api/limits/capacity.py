"""A limit on how many of something, such as open streams, all requests may hold at once."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ..context import settings
from ..problems import unavailable
from .rates import address, too_much

A_FEW = 16  # as many as the phones of one home may need


class Capacity:
    """When three quarters are in use, an address that holds 16 or more is given no more.

    So one address cannot crowd out the others.
    """

    def __init__(self, count: int, of_what: str, advice: str, retry_after: int) -> None:
        self._count, self._free = count, count
        self._of_what, self._advice, self._retry_after = of_what, advice, retry_after
        self._held: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def take(self) -> Iterator[None]:
        """Hold one for the caller's address, or refuse the request."""
        caller = address()
        with self._lock:
            if not self._free:
                detail = f"This server has all the {self._of_what} it can hold. {self._advice}"
                raise unavailable(detail, self._retry_after)
            scarce = self._free <= self._count // 4
            if scarce and self._held[caller] >= A_FEW and settings().rate_limit:
                detail = f"Too many {self._of_what} from this address. {self._advice}"
                raise too_much(detail, self._retry_after)
            self._free -= 1
            self._held[caller] += 1
        try:
            yield
        finally:
            with self._lock:
                self._free += 1
                self._held[caller] -= 1
                if not self._held[caller]:
                    del self._held[caller]
