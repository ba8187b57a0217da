"""Paging through lists. A cursor names the last item of its page, so paging stays right as a list changes.

Clients keep cursors, so each list's form of cursor must stay readable.
"""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from piggery_schema.contract.common import Page
from piggery_service.common.refusals import bad_cursor

T = TypeVar("T")
_SORT_KEY = re.compile(r"[0-9]{13}-[0-9a-f]{20,32}")


def position(at: int, item_id: str) -> str:
    """An item's sort key: text that sorts by time, and then by id. Most lists use it as their cursor."""
    return f"{at:013}-{item_id}"


def time_at(sort_key: str) -> int:
    return int(sort_key.partition("-")[0])


def id_at(sort_key: str) -> str:
    return sort_key.partition("-")[2]


def cursor_of(page: Page, is_valid: Callable[[str], object] = _SORT_KEY.fullmatch) -> str | None:
    """The request's cursor, or None for the first page. A cursor that this list can't have is refused."""
    if page.cursor and not is_valid(page.cursor):
        raise bad_cursor()
    return page.cursor or None


def cut(cursors: list[str], page: Page) -> tuple[list[str], str | None]:
    """Given the cursors of the items from the page's start on, return the page's own and `nextCursor`."""
    return cursors[: page.limit], cursors[page.limit - 1] if len(cursors) > page.limit else None


def newest_first(by_sort_key: Mapping[str, T], page: Page) -> tuple[list[T], str | None]:
    """One page of a whole list whose items have sort keys, and `nextCursor`."""
    below = cursor_of(page) or "~"
    sort_keys, next_cursor = cut(sorted((one for one in by_sort_key if one < below), reverse=True), page)
    return [by_sort_key[one] for one in sort_keys], next_cursor


def in_order(by_id: Mapping[str, T], page: Page) -> tuple[list[T], str | None]:
    """One page of a whole list that never loses an item, and `nextCursor`, which is an item's id."""
    ids, after = list(by_id), cursor_of(page, by_id.__contains__)
    ids, next_cursor = cut(ids[ids.index(after) + 1 if after else 0 :], page)
    return [by_id[one] for one in ids], next_cursor
