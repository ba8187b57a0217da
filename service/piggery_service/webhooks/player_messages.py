"""The webhooks about invitations, friend requests and reports."""

from dataclasses import dataclass

from piggery_schema.codecs.writing import write
from piggery_service.lobby.invitations import Invited
from piggery_service.players.friends.store import FriendRequested
from piggery_service.reports.events import REPORTS_OWNER, PlayerReported
from piggery_service.reports.store import show_report
from piggery_service.storage.unit_of_work import UnitOfWork
from piggery_service.webhooks.match_messages import match_data
from piggery_service.webhooks.queue import WebhookQueue


@dataclass
class PlayerMessages:
    queue: WebhookQueue

    def on_invitation(self, work: UnitOfWork, event: Invited) -> None:
        if self.queue.wants("match.invited"):
            message_id = f"msg_{event.match.commit}_{event.player_id}_invited"
            data = match_data(event.match) | {"playerIds": [event.player_id], "invitedBy": event.by}
            self.queue.add(work, event.player_id, message_id, "match.invited", event.at, data)

    def on_friend_request(self, work: UnitOfWork, event: FriendRequested) -> None:
        if self.queue.wants("player.friend_request"):
            request, player_id = event.request, event.player_id
            data = {"playerIds": [player_id], "requestedBy": request.sender}
            self.queue.add(
                work, player_id, f"msg_{request.id}_friend", "player.friend_request", event.at, data
            )

    def on_report(self, work: UnitOfWork, report: PlayerReported) -> None:
        if self.queue.wants("player.reported"):
            data = write(show_report(report))
            self.queue.add(
                work, REPORTS_OWNER, f"msg_{report.id}_reported", "player.reported", report.at, data
            )
