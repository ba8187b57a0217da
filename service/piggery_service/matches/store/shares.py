"""The index from a share's id to its match: a Redis key, or a list of the archive once the match is there.

The index may be out of date, so only the match itself says whether a share still stands.
"""

import re

from piggery_service.archive.matches import MatchArchive
from piggery_service.common.paging import id_at
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import key
from piggery_service.storage.unit_of_work import UnitOfWork

# `Ids.share_id` draws these. No match's id has this form.
_SHARE_ID = re.compile("s[0-9a-f]{32}")


def as_share_id(text: str) -> str | None:
    """The text without spaces around it and in lower case, if that has the form of a share's id."""
    found = _SHARE_ID.fullmatch(text.strip().lower())
    return found[0] if found else None


def share_list(share_id: str) -> str:
    return f"share {share_id}"


async def match_shared_as(redis: Redis, archive: MatchArchive, share_id: str) -> str | None:
    """The match's id. The archive is read second, so that a match which moves there is not missed."""
    found: bytes | None = await redis.call("GET", key("share", share_id))
    return found.decode() if found else next(map(id_at, await archive.listed(share_list(share_id))), None)


def index_shares(work: UnitOfWork, change: Change) -> None:
    before, match, _ = change
    if before.shares is not match.shares:
        for share_id in before.share_ids - match.share_ids:
            work.write("DEL", key("share", share_id))
        for share_id in match.share_ids - before.share_ids:
            work.write("SET", key("share", share_id), match.id)


def unindex_shares(work: UnitOfWork, event: MatchRemoved) -> None:
    for share_id in event.match.share_ids:
        work.write("DEL", key("share", share_id))
