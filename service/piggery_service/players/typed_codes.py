"""Invite codes and friend codes as people type them, and the one limit on guessing either."""

import re
import unicodedata
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import unquote

from piggery_schema.codecs.names import visible_part
from piggery_service.players import quotas
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.storage.ids import INVITE_LENGTH, INVITE_LETTERS

T = TypeVar("T")

# A code is shown in groups of this many characters.
GROUP = 4
# The table's invite link is `https://host/#/join/CODE`.
_BEFORE_CODE = "/JOIN/"
_NOT_OF_A_CODE = "[^A-Z0-9]"
# Spaces are tried last, since a word such as "HERE" before a code looks like one of its groups.
_SEPARATORS = (r"[^A-Z0-9\s]?", f"{_NOT_OF_A_CODE}?")


def code_in(typed: str, length: int = INVITE_LENGTH) -> str:
    """The code in what was typed or pasted: a bare code, a link, or a message that holds either."""
    # A link may have been escaped once for a redirect, and once more for this request's path.
    text = visible_part(unicodedata.normalize("NFKC", unquote(unquote(typed)))).upper()
    text = text.rpartition(_BEFORE_CODE)[2]
    groups = [f"[{INVITE_LETTERS}]{{{GROUP}}}"] * (length // GROUP)
    for separator in _SEPARATORS:
        if found := re.search(f"(?<![A-Z0-9]){separator.join(groups)}(?![A-Z0-9])", text):
            return re.sub(_NOT_OF_A_CODE, "", found[0])
    return re.sub(_NOT_OF_A_CODE, "", text)


async def as_guess(limits: Limits, caller: Caller, look_up: Callable[[], Awaitable[T | None]]) -> T | None:
    """Look a code up, and count it as a wrong guess if that finds nothing."""

    async def count(amount: int) -> None:
        if caller.id:
            await limits.spend(quotas.WRONG_CODES_PER_PLAYER, caller.id, amount)
        await limits.spend(quotas.WRONG_CODES_PER_ADDRESS, caller.network, amount)

    # A guess is counted first and refunded if it is right, so that many at once can't pass the limit.
    await count(1)
    if (found := await look_up()) is not None:
        await count(-1)
    return found
