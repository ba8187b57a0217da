"""What stands between two players: requests, a decline, or a friendship. Nothing here touches Redis.

A sender must learn nothing from their own request until it is accepted. So a decline or a block never removes
it, but changes its `Reach`. For the same reason a request by code is kept apart from one by id, and nothing
that its sender does to a player id removes it: they could otherwise try ids until it vanished.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from piggery_service.common.clock import DAY

REQUEST_LIFETIME = 30 * DAY


class Reach(StrEnum):
    SHOWN = "shown"
    # The receiver has declined or blocked the sender. If the receiver asks in turn, it still counts.
    HIDDEN = "hidden"
    # The sender has since removed or blocked the receiver, so it never counts.
    VOID = "void"


@dataclass
class Request:
    id: str
    sender: str
    by_code: bool
    at: int
    reach: Reach

    @property
    def expires_at(self) -> int:
        return self.at + REQUEST_LIFETIME


@dataclass
class Pair:
    """Both players read this one record, so a friendship can't be one-sided."""

    friends_since: int | None = None
    requests: list[Request] = field(default_factory=list)
    # Those of the two who have declined the other. It holds until they ask the other themselves.
    decliners: list[str] = field(default_factory=list)

    def sent_by(self, sender: str) -> list[Request]:
        return [one for one in self.requests if one.sender == sender]

    def request_of(self, sender: str, by_code: bool) -> Request | None:
        return next((one for one in self.sent_by(sender) if one.by_code == by_code), None)

    def shown_from(self, sender: str) -> Request | None:
        return next((one for one in self.sent_by(sender) if one.reach is Reach.SHOWN), None)

    def is_wanted_by(self, sender: str) -> bool:
        return any(one.reach is not Reach.VOID for one in self.sent_by(sender))

    def ask(self, request: Request, receiver: str) -> None:
        """Add a request, or make one count again. `apply_block` must follow, if there is a block."""
        request.reach = Reach.HIDDEN if receiver in self.decliners else Reach.SHOWN
        self.decliners = [one for one in self.decliners if one != request.sender]
        if request not in self.requests:
            self.requests.append(request)

    def befriend(self, now: int) -> None:
        self.friends_since, self.requests, self.decliners = now, [], []

    def remove(self, me: str, other: str) -> None:
        """End the friendship, decline the other's request, and take back one's own."""
        if self.shown_from(other):
            self.decliners.append(me)
        self.apply_block(me, other, is_known=True)

    def apply_block(self, blocker: str, other: str, *, is_known: bool) -> None:
        """A blocker who has only inherited the block doesn't know of it, so their request stays listed."""
        self.friends_since = None
        if is_known and (by_id := self.request_of(blocker, by_code=False)):
            self.requests.remove(by_id)
        for one in self.sent_by(blocker):
            one.reach = Reach.VOID
        for one in self.sent_by(other):
            if one.reach is Reach.SHOWN:
                one.reach = Reach.HIDDEN
