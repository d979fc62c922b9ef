"""Lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import request

Item = TypeVar("Item")


def page(
    found: Sequence[Item],
    query: dict[str, Any],
    place_of: Callable[[Item], object],
    show: Callable[[Item], Any] = lambda item: item,
) -> dict[str, Any]:
    """`found` holds one item more than the limit when there is a next page.

    `place_of` is given the page's last item, and gives the cursor of the next page.
    """
    items, following = found[: query["limit"]], None
    if len(found) > len(items):
        cursor = "after" if "after" in query else "cursor"
        asked = {**request.args.to_dict(flat=False), cursor: str(place_of(items[-1]))}
        rest = urlencode(asked | {"limit": query["limit"]}, doseq=True)
        following = f"{request.script_root}{request.path}?{rest}"
    return {"items": [show(item) for item in items], "next": following}
