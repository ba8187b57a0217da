"""What can't change is encoded once. Most of a view is the same object for each viewer, move after move."""

from collections.abc import Callable
from typing import Any

import orjson

MOST_BYTES = 4 * 2**20
_BYTES_AN_ENTRY = 300

# By identity, since hashing a value costs more than encoding it. An entry keeps its object alive.
_Known = dict[int, tuple[object, orjson.Fragment]]
_in_use: list[_Known] = []
_size = 0


def reusing(write: Callable[[Any], Any]) -> Callable[[Any], Any]:
    known: _Known = {}

    def reuse(it: Any) -> Any:
        global _size
        if found := known.get(id(it)):
            return found[1]
        if type(it) is list:
            return write(it)
        # orjson's result holds on to its whole buffer.
        encoded = bytes(memoryview(orjson.dumps(write(it))))
        _size += len(encoded) + _BYTES_AN_ENTRY
        if _size > MOST_BYTES:
            _size = 0
            while _in_use:
                _in_use.pop().clear()
        if not known:
            _in_use.append(known)
        known[id(it)] = it, (fragment := orjson.Fragment(encoded))
        return fragment

    return reuse
