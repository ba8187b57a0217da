"""Cursors. One is the position of a page's last item, so pages hold while the list changes."""

import re
from collections.abc import Sequence

from piggery_schema.contract.common import Page
from piggery_service.common import refusals

_POSITION = re.compile(r"[0-9]{13}-[0-9a-f]{20,32}")


def position(at: int, item_id: str) -> str:
    """Text that sorts by time, and then by id."""
    return f"{at:013}-{item_id}"


def time_at(sort_key: str) -> int:
    return int(sort_key.partition("-")[0])


def id_at(sort_key: str) -> str:
    return sort_key.partition("-")[2]


def start(page: Page) -> str | None:
    if page.cursor and not _POSITION.fullmatch(page.cursor):
        raise refusals.bad_cursor()
    return page.cursor or None


def next_cursor(positions: Sequence[str], page: Page) -> str | None:
    """`positions` holds more than the page does, unless this is the last."""
    return positions[page.limit - 1] if len(positions) > page.limit else None
