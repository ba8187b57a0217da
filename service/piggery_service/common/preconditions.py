"""The headers `If-Match` and `If-None-Match`, as in RFC 9110, section 13."""

import re
from collections.abc import Mapping, Set
from typing import NamedTuple

from piggery_service.common.refusals import refusal

_ANY = "*"
# One member of the list. A comma within quotes belongs to the tag.
_MEMBER = re.compile(r'(?:W/)?"[^"]*"|[^\s,]+')

precondition_failed = refusal(
    "PRECONDITION_FAILED",
    "The request's If-Match or If-None-Match does not hold. Read this again for its current ETag.",
    "請求的 If-Match 或 If-None-Match 條件不成立，請重新讀取以取得目前的 ETag。",
)


class Preconditions(NamedTuple):
    """A request's two headers. Each check takes the resource's current ETags, and there may be none."""

    if_match: frozenset[str]
    if_none_match: frozenset[str]

    @staticmethod
    def of(headers: Mapping[str, str]) -> "Preconditions | None":
        if_match, if_none_match = headers.get("if-match", ""), headers.get("if-none-match", "")
        if not (if_match or if_none_match):
            return None
        # Only `If-None-Match` compares weakly. A proxy that compresses puts `W/` before a tag.
        return Preconditions(
            _tags(if_match), frozenset(tag.removeprefix("W/") for tag in _tags(if_none_match))
        )

    def if_match_holds(self, etags: Set[str]) -> bool:
        return not self.if_match or not self.if_match.isdisjoint({_ANY, *etags})

    def if_none_match_holds(self, etags: Set[str]) -> bool:
        return self.if_none_match.isdisjoint({_ANY, *etags})

    def require(self, etags: Set[str]) -> None:
        """Refuse a change unless both headers allow it."""
        if not (self.if_match_holds(etags) and self.if_none_match_holds(etags)):
            raise precondition_failed()


def _tags(header: str) -> frozenset[str]:
    return frozenset(_MEMBER.findall(header))
