"""The lists that say which method handles each operation, event and job queue."""

from collections.abc import Callable
from typing import Any

from piggery_schema.contract import (
    arranging,
    emotes,
    exports,
    following,
    frames,
    friends,
    games,
    home,
    hosting,
    invitations,
    lobby,
    matches,
    operator,
    people,
    players,
    playing,
    ratings,
    reports,
    reviews,
    sharing,
)
from piggery_schema.contract.operations import OPERATIONS, Operation
from piggery_service.common.settings import Settings
from piggery_service.lobby.invitations import InvitationChanged, Invited
from piggery_service.lobby.inviting import PeopleMet
from piggery_service.lobby.presence import WaitEnded
from piggery_service.lobby.rematch import RematchGone
from piggery_service.matches.jobs.packing import PackingDue
from piggery_service.matches.jobs.schedule import ARCHIVING, LOST_TIME, REVIEWS, SEARCHES, SWEEPS, TIMERS
from piggery_service.matches.jobs.sweeps import ArchiveSweepDue
from piggery_service.matches.operations.erasure import TitleErased
from piggery_service.matches.operations.games import list_emotes, list_games, read_game
from piggery_service.matches.signals import Change, GameEnded, MatchRemoved
from piggery_service.matches.store.shares import index_shares, unindex_shares
from piggery_service.operator.moderation import SecondPass
from piggery_service.players.bans import BanMayEnd
from piggery_service.players.events import (
    NameChosen,
    PlayerActive,
    PlayerBanChanged,
    PlayerCreated,
    PlayerDeleted,
    PlayerMayExpire,
    PlayerReleased,
    PlayerRenamed,
    PlayersBegan,
    PlayerSeated,
    SignInAges,
    SignInTaken,
)
from piggery_service.players.friends.codes import FriendCodeMade
from piggery_service.players.friends.store import FriendRequested, PairAges, PairChanged, PlaceReserved
from piggery_service.players.people_lists import ListChanged
from piggery_service.players.store import DayTokenExpires
from piggery_service.ratings.counting import RatedMatchStarted
from piggery_service.ratings.store import FinishedMatch
from piggery_service.reports.events import PlayerReported
from piggery_service.reports.store import ReportStored
from piggery_service.server.bootstrap import Replaceable, Service
from piggery_service.storage.outbox import OUTBOX
from piggery_service.webhooks.delivery import Delivery
from piggery_service.webhooks.erasure import ErasingDelivery
from piggery_service.webhooks.match_messages import TimeMayBeLow
from piggery_service.webhooks.queue import WEBHOOKS
from piggery_service.webhooks.sender import Sender

Handler = Callable[..., Any]


def build_service(settings: Settings, redis_url: str, parts: Replaceable | None = None) -> Service:
    """A worker's objects with every handler registered. A name that is registered twice is an error."""
    service = Service(settings, redis_url, parts or Replaceable())
    for operation, handler in _operations(service):
        service.dispatcher.register(operation, handler)
    if missing := set(OPERATIONS.values()) - service.dispatcher.handlers.keys():
        raise TypeError(f"the operation {missing.pop().name} has no handler")
    for event, handler in _in_commit(service):
        service.outbox.listeners[event].append(handler)
    for event, name, handler in _after_commit(service):
        service.outbox.register(event, name, handler)
    service.jobs.register(OUTBOX, service.outbox.handle)
    service.jobs.register(TIMERS, service.timers.run)
    service.jobs.register(LOST_TIME, service.timers.extend_deadline)
    service.jobs.register(SWEEPS, service.sweeps.run)
    service.jobs.register(SEARCHES, service.bot_turns.search)
    service.jobs.register(REVIEWS, service.reviewing.run)
    service.background += [service.pubsub.run, service.jobs.run, service.jobs.renew_leases]
    service.background += [service.outages.keep_beating, service.readers.recheck]
    if service.database.is_configured:
        service.jobs.register(ARCHIVING, service.archiving.run)
        service.background.append(service.archiving.prepare_when_reachable)
    # Test mode keeps its webhooks for the tester to read, and never posts them.
    if settings.webhook_url and not settings.test_mode:
        sender = Sender(settings)
        delivery = ErasingDelivery(Delivery(sender, service.clock), service.storage, service.players)
        service.jobs.register(WEBHOOKS, delivery.deliver)
        service.background += [sender.close_on_exit, service.webhooks.report_overflow]
    return service


def _operations(service: Service) -> list[tuple[Operation, Handler]]:
    """Each handler is `async (caller, arguments)`. It returns the answer or a Reply, or yields a stream."""
    return [
        (players.CREATE_PLAYER, service.accounts.create_player),
        (players.ME, service.accounts.me),
        (players.RENAME_PLAYER, service.accounts.rename),
        (players.DELETE_PLAYER, service.accounts.delete),
        (players.MY_TOKENS, service.accounts.my_tokens),
        (players.CREATE_TOKEN, service.accounts.create_token),
        (players.REVOKE_TOKEN, service.accounts.revoke_token),
        (people.MY_BLOCKS, service.blocks.my_blocks),
        (people.BLOCK_PLAYER, service.blocks.block),
        (people.UNBLOCK_PLAYER, service.blocks.unblock),
        (friends.MY_FRIEND_CODE, service.friend_codes.my_code),
        (friends.RENEW_FRIEND_CODE, service.friend_codes.renew),
        (friends.ADD_FRIEND, service.friends.add),
        (friends.MY_FRIENDS, service.friends.my_friends),
        (friends.REMOVE_FRIEND, service.friends.remove),
        (friends.WITHDRAW_FRIEND_REQUEST, service.friends.withdraw),
        (people.MY_SETTINGS, service.accounts.my_settings),
        (people.CHANGE_SETTINGS, service.accounts.change_settings),
        (players.SIGN_IN, service.sign_in.sign_in),
        (players.CREATE_RECOVERY_CODE, service.recovery.create_code),
        (players.RECOVER_PLAYER, service.recovery.recover),
        (players.LINK_IDENTITY, service.sign_in.link),
        (players.MY_IDENTITIES, service.sign_in.my_identities),
        (players.UNLINK_IDENTITY, service.sign_in.unlink),
        (emotes.EMOTES, list_emotes),
        (emotes.SEND_EMOTE, service.moves.emote),
        (following.UPDATES, service.following.poll),
        (following.MATCH_UPDATES, service.following.stream),
        (frames.FRAMES, service.frames.frames),
        (reviews.REVIEW, service.reviews.review),
        (games.GAMES, list_games),
        (games.GAME, read_game),
        (matches.MY_MATCHES, service.reads.my_matches),
        (playing.PLAY, service.moves.play),
        (playing.RESIGN, service.moves.resign),
        (playing.CLAIM, service.moves.claim),
        (playing.CHECK_COMMAND, service.moves.check),
        (playing.HINT, service.moves.hint),
        (matches.MATCH, service.reads.match),
        (matches.RECORD, service.reads.record),
        (matches.DELETE_MATCH, service.removal.delete),
        (sharing.SHARE_MATCH, service.sharing.share),
        (sharing.UNSHARE_MATCH, service.sharing.unshare),
        (playing.UNDO, service.moves.undo),
        (lobby.JOIN_MATCH, service.seats.join),
        (lobby.ADD_BOT, service.seats.add_bot),
        (lobby.LEAVE_MATCH, service.seats.leave),
        (people.MY_OPPONENTS, service.inviting.my_opponents),
        (invitations.MY_INVITATIONS, service.invitations.my_invitations),
        (invitations.INVITE_PLAYER, service.inviting.invite),
        (invitations.DECLINE_INVITATION, service.inviting.decline),
        (lobby.CREATE_MATCH, service.creation.create),
        (hosting.CLEAR_SEAT, service.hosting.clear_seat),
        (hosting.START_MATCH, service.hosting.start),
        (hosting.CANCEL_MATCH, service.hosting.cancel),
        (invitations.INVITE, service.finding.preview),
        (lobby.MATCHES, service.finding.public_matches),
        (lobby.QUICK_MATCH, service.quick_matches.quick_match),
        (lobby.REMATCH, service.rematches.rematch),
        (home.MY_MATCH_UPDATES, service.player_stream.follow),
        (reports.REPORT_PLAYER, service.reporting.report),
        (ratings.PLAYER, service.rating_reads.player),
        (ratings.LEADERBOARD, service.rating_reads.leaderboard),
        (exports.MY_DATA, service.exports.my_data),
        (operator.SIGN_IN, service.operator_players.sign_in),
        (operator.PLAYERS, service.operator_players.search),
        (operator.PLAYER, service.operator_players.player),
        (operator.PLAYER_DATA, service.operator_players.export),
        (operator.CHANGE_PLAYER, service.operator_players.change),
        (operator.RECOVERY_CODE, service.operator_players.recovery_code),
        (operator.DELETE_PLAYER, service.operator_players.delete),
        (operator.PLAYER_MATCHES, service.operator_matches.of_player),
        (arranging.CREATE_MATCH, service.arranging.create),
        (arranging.MATCHES, service.arranging.matches),
        (operator.MATCH, service.operator_matches.match),
        (operator.UPDATES, service.operator_matches.log),
        (operator.FRAMES, service.operator_matches.replay),
        (operator.RECORD, service.operator_matches.record),
        (operator.DELETE_MATCH, service.operator_matches.delete),
        (operator.RECORDS, service.record_list.page),
        (operator.FIGURES, service.figures.read),
        (operator.REPORTS, service.operator_reports.page),
        (operator.CHANGE_REPORT, service.operator_reports.change),
        (operator.DELETE_REPORT, service.operator_reports.delete),
    ]


def _in_commit(service: Service) -> list[tuple[type, Handler]]:
    """Each handler is `(work, event)`. It adds writes to the commit that emits the event, in its shard."""
    return [
        (Change, service.packing.schedule),
        (Change, service.archiving.on_change),
        (Change, index_shares),
        (Change, service.lobby_indexes.on_change),
        (Change, service.player_matches.on_change),
        (Change, service.presence.on_change),
        (Change, service.inviting.note_opponents),
        (Change, service.invitations.on_change),
        (Change, service.quick_queues.on_change),
        (Change, service.rematches.on_change),
        (Change, service.counting.on_change),
        (Change, service.match_webhooks.on_change),
        (Change, service.figures.on_change),
        (FriendRequested, service.player_webhooks.on_friend_request),
        (Invited, service.player_webhooks.on_invitation),
        (ListChanged, service.friendships.on_list_change),
        (MatchRemoved, service.packing.call_off),
        (MatchRemoved, unindex_shares),
        (MatchRemoved, service.lobby_indexes.on_removal),
        (MatchRemoved, service.presence.on_removal),
        (MatchRemoved, service.invitations.on_removal),
        (MatchRemoved, service.quick_queues.on_removal),
        (MatchRemoved, service.rematches.on_removal),
        (MatchRemoved, service.match_webhooks.on_removal),
        (MatchRemoved, service.finished.remove),
        (PlayerActive, service.player_matches.renew),
        (PlayerCreated, service.directory.add),
        (PlayerCreated, service.figures.on_player),
        (PlayerReported, service.figures.on_report),
        (PlayerReported, service.player_webhooks.on_report),
    ]


def _after_commit(service: Service) -> list[tuple[type, str, Handler]]:
    """Each handler is `async (event)`, and runs from the outbox at least once, so it must be safe to repeat.

    It may return a time at which to run again. Queued jobs hold the handler's name and the event's fields,
    so changing either needs a migration.
    """
    return [
        (ArchiveSweepDue, "matches.sweep-archive", service.sweeps.queue_archived),
        (BanMayEnd, "players.end-ban", service.bans.end_if_over),
        (DayTokenExpires, "players.day-token", service.players.expire_token),
        (FriendCodeMade, "friends.check-code", service.friend_codes.erase_if_gone),
        (GameEnded, "operator.list-record", service.finished.add),
        (InvitationChanged, "invitations.list", service.invitations.update_list),
        (ListChanged, "people.reverse", service.people_lists.update_reverse),
        (ListChanged, "quick.part", service.quick_matches.part_after_block),
        (RatedMatchStarted, "ratings.check-pairs", service.counting.check_pairs),
        (FinishedMatch, "ratings.count", service.counting.count),
        (NameChosen, "directory.chosen-name", service.directory.update),
        (NameChosen, "matches.chosen-name", service.sweeps.on_chosen_name),
        (NameChosen, "invitations.chosen-name", service.invitations.update_names),
        (NameChosen, "friends.chosen-name", service.friendships.wake_asked),
        (PackingDue, "matches.pack", service.packing.pack),
        (PairAges, "friends.expire", service.friendships.settle),
        (PairChanged, "friends.settle", service.friendships.settle),
        (PlaceReserved, "friends.free-place", service.friendships.settle),
        (PeopleMet, "opponents.add", service.inviting.add_opponents),
        (PlayerActive, "players.renew-identities", service.identities.renew),
        (PlayerBanChanged, "ratings.ban", service.ratings.update_leaderboards),
        (PlayerBanChanged, "friends.ban", service.friendships.wake_asked),
        (PlayerBanChanged, "operator.ban", service.moderation.ban),
        (PlayerDeleted, "directory.erase", service.directory.update),
        (PlayerDeleted, "players.forget-ban", service.bans.forget),
        (PlayerDeleted, "players.unwatch", service.players.expiry.unwatch),
        (PlayerDeleted, "inheritance.hold", service.inheritance.hold),
        (PlayerDeleted, "matches.erase", service.sweeps.on_deletion),
        (PlayerDeleted, "invitations.erase", service.invitations.update_names),
        (PlayerDeleted, "friends.erase", service.friendships.erase),
        (PlayerDeleted, "friends.erase-code", service.friend_codes.erase_if_gone),
        (PlayerDeleted, "ratings.erase", service.ratings.erase),
        (PlayerMayExpire, "players.expiry", service.players.expiry.check),
        (PlayerReleased, "people.erase", service.people_lists.erase),
        (PlayerReleased, "players.erase-identities", service.identities.erase),
        (PlayerReleased, "reports.erase", service.reports.erase),
        (PlayerRenamed, "directory.rename", service.directory.update),
        (PlayerRenamed, "invitations.rename", service.invitations.update_names),
        (PlayerRenamed, "friends.rename", service.friendships.wake_asked),
        (PlayerRenamed, "operator.rename", service.moderation.rename),
        (PlayersBegan, "players.keep", service.players.keep_players),
        (PlayerSeated, "players.count-match", service.player_matches.count_new),
        (RematchGone, "rematch.withdraw", service.rematches.withdraw),
        (ReportStored, "reports.watch", service.reports.watch_players),
        (SecondPass, "operator.second-pass", service.moderation.second_pass),
        (SignInAges, "inheritance.forget", service.inheritance.forget),
        (SignInTaken, "inheritance.inherit", service.inheritance.inherit),
        (TimeMayBeLow, "webhooks.time-low", service.match_webhooks.warn_of_time),
        (TitleErased, "matches.erase-title", service.erasure.erase_copied_title),
        (WaitEnded, "presence.end", service.presence.end),
    ]
