"""Builds one worker's objects by plain constructor calls. None holds anything that a `kill -9` would lose."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field

from piggery_service.api.dispatch import Dispatcher
from piggery_service.api.growth import Growth
from piggery_service.archive.database import Database
from piggery_service.archive.matches import MatchArchive
from piggery_service.common.clock import Clock
from piggery_service.common.settings import Settings
from piggery_service.exports.player_data import Exports
from piggery_service.live.following import Following
from piggery_service.live.player_stream import PlayerStream
from piggery_service.live.readers import Readers
from piggery_service.lobby.creation import Creation
from piggery_service.lobby.finding import Finding
from piggery_service.lobby.hosting import Hosting
from piggery_service.lobby.indexes import LobbyIndexes
from piggery_service.lobby.invitations import Invitations
from piggery_service.lobby.inviting import Inviting
from piggery_service.lobby.presence import Presence
from piggery_service.lobby.quick_match import QuickMatches
from piggery_service.lobby.quick_queues import QuickQueues
from piggery_service.lobby.rematch import Rematches
from piggery_service.lobby.seats import Seats
from piggery_service.matches.changes import MatchChanges
from piggery_service.matches.jobs.archiving import Archiving
from piggery_service.matches.jobs.bot_pool import BotPool
from piggery_service.matches.jobs.bot_turns import BotTurns
from piggery_service.matches.jobs.packing import Packing
from piggery_service.matches.jobs.reviewing import Reviewing
from piggery_service.matches.jobs.sweeps import Sweeps
from piggery_service.matches.jobs.timers import Timers
from piggery_service.matches.operations.erasure import Erasure
from piggery_service.matches.operations.frames import Frames
from piggery_service.matches.operations.moves import Moves
from piggery_service.matches.operations.reads import Reads
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.operations.reviews import Reviews
from piggery_service.matches.operations.sharing import Sharing
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.retention import Retention
from piggery_service.matches.store.finished import FinishedMatches
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.store.reservations import Reservations
from piggery_service.matches.store.reviews import ReviewStore
from piggery_service.matches.views.screening import Screening
from piggery_service.matches.views.updates import Updates
from piggery_service.operator.arranging import Arranging
from piggery_service.operator.figures import Figures
from piggery_service.operator.keys import OperatorKeys
from piggery_service.operator.matches import OperatorMatches
from piggery_service.operator.moderation import Moderation
from piggery_service.operator.players import OperatorPlayers
from piggery_service.operator.purge import Purge
from piggery_service.operator.records import RecordList
from piggery_service.operator.reports import OperatorReports
from piggery_service.players.accounts import Accounts
from piggery_service.players.authentication import Authenticator
from piggery_service.players.bans import Bans
from piggery_service.players.blocks import Blocks
from piggery_service.players.directory import Directory
from piggery_service.players.friends.codes import FriendCodes
from piggery_service.players.friends.operations import Friends
from piggery_service.players.friends.store import Friendships
from piggery_service.players.id_tokens import IdTokens
from piggery_service.players.identities import Identities
from piggery_service.players.limits import Limits
from piggery_service.players.people_lists import PeopleLists
from piggery_service.players.recovery import Recovery
from piggery_service.players.sign_in import SignIn
from piggery_service.players.store import PlayerStore
from piggery_service.ratings.counting import Counting
from piggery_service.ratings.reads import RatingReads
from piggery_service.ratings.store import RatingStore
from piggery_service.reports.inheritance import Inheritance
from piggery_service.reports.reporting import Reporting
from piggery_service.reports.store import Reports
from piggery_service.storage.client import Redis
from piggery_service.storage.ids import Ids
from piggery_service.storage.job_runner import JobRunner
from piggery_service.storage.outages import Outages
from piggery_service.storage.outbox import Outbox
from piggery_service.storage.pubsub import PubSub
from piggery_service.storage.topology import Topology
from piggery_service.storage.unit_of_work import Storage
from piggery_service.webhooks.match_messages import MatchMessages
from piggery_service.webhooks.player_messages import PlayerMessages
from piggery_service.webhooks.queue import WebhookQueue


@dataclass(frozen=True)
class Replaceable:
    """The parts that test mode, or a test, can replace with its own."""

    clock: Clock = field(default_factory=Clock)
    ids: Ids = field(default_factory=Ids)
    jobs: Callable[[Redis, PubSub, Clock], JobRunner] = JobRunner
    outages: Callable[[Redis, Clock], Outages] = Outages
    authenticator: Callable[[PlayerStore, Bans], Authenticator] = Authenticator
    webhooks: Callable[[Redis, Settings], WebhookQueue] = WebhookQueue
    dispatcher: Callable[[Authenticator, Limits, OperatorKeys, Growth], Dispatcher] = Dispatcher


class Service:
    """Every long-lived object of a worker. `handlers.py` ties them to operations and events."""

    def __init__(self, settings: Settings, redis_url: str, parts: Replaceable) -> None:
        self.settings = settings
        # These run for as long as the worker does.
        self.background: list[Callable[[], Coroutine[None, None, None]]] = []
        clock, ids = self.clock, self.ids = parts.clock, parts.ids

        redis = self.redis = Redis(Topology(redis_url, settings.redis_timeout_seconds))
        self.pubsub = PubSub(redis)
        self.jobs = parts.jobs(redis, self.pubsub, clock)
        self.outbox = Outbox()
        self.outages = parts.outages(redis, clock)
        storage = self.storage = Storage(redis, self.jobs, self.outbox, clock)

        players = self.players = PlayerStore(storage, ids, settings)
        limits = self.limits = Limits(redis, settings)
        bans = self.bans = Bans(players)
        directory = self.directory = Directory(players)
        authenticator = self.authenticator = parts.authenticator(players, bans)
        self.accounts = Accounts(players, limits)
        people_lists = self.people_lists = PeopleLists(storage, players)
        blocks = self.blocks = Blocks(players, people_lists, limits)
        friendships = self.friendships = Friendships(storage, players, blocks)
        self.friend_codes = FriendCodes(storage, players)
        friends = self.friends = Friends(
            players, friendships, self.friend_codes, people_lists, blocks, limits
        )
        self.identities = Identities(storage, players, people_lists, limits)
        self.sign_in = SignIn(players, bans, self.identities, IdTokens(settings), limits)
        self.recovery = Recovery(players, self.sign_in, limits)

        database_url = settings.database_url.get_secret_value() if settings.database_url else None
        self.database = Database(redis, database_url, settings.database_timeout_seconds)
        archive = self.archive = MatchArchive(self.database)
        self.retention = Retention(redis, settings)
        matches = self.matches = MatchRepository(storage, archive, self.retention)
        readers = self.readers = Readers(redis, self.pubsub, matches, clock, settings)
        changes = self.changes = MatchChanges(storage, matches, readers, limits, ids, self.retention.current)
        player_matches = self.player_matches = PlayerMatches(storage, players, matches, archive, limits)
        reservations = Reservations(storage)
        screening = Screening(blocks, matches)
        updates = Updates(matches, screening, clock)
        self.bot_pool = BotPool(settings)
        reads = self.reads = Reads(matches, player_matches, screening, clock)
        self.frames = Frames(matches, updates, clock)
        review_store = ReviewStore(storage, archive)
        self.reviewing = Reviewing(storage, matches, review_store, self.bot_pool)
        self.reviews = Reviews(matches, review_store, self.reviewing, clock)
        self.moves = Moves(changes, matches, updates, self.bot_pool, limits, clock)
        self.sharing = Sharing(changes, limits, ids)
        self.erasure = Erasure(changes, matches)
        self.sweeps = Sweeps(storage, changes, players, player_matches, self.erasure)
        removal = self.removal = Removal(storage, matches, archive, player_matches, reservations)
        self.bot_turns = BotTurns(storage, matches, changes, self.bot_pool)
        self.timers = Timers(storage, matches, changes, self.bot_turns, removal, self.outages)
        self.packing = Packing(storage, matches, player_matches)
        self.finished = FinishedMatches(redis, archive)
        self.archiving = Archiving(
            storage, matches, archive, player_matches, self.finished, review_store, settings
        )

        self.lobby_indexes = LobbyIndexes(redis, archive)
        finding = self.finding = Finding(self.lobby_indexes, matches, screening, limits, clock)
        presence = self.presence = Presence(players, matches, changes, authenticator, clock, self.outages)
        seats = self.seats = Seats(
            storage,
            matches,
            changes,
            reservations,
            player_matches,
            players,
            finding,
            screening,
            self.erasure,
            presence,
            limits,
        )
        invitations = self.invitations = Invitations(storage, matches, changes, players, screening)
        inviting = self.inviting = Inviting(
            changes, players, people_lists, blocks, screening, invitations, friendships, limits
        )
        creation = self.creation = Creation(seats, inviting, limits, ids, clock)
        self.hosting = Hosting(changes, screening)
        queues = self.quick_queues = QuickQueues(redis, ids)
        self.quick_matches = QuickMatches(
            storage, creation, seats, queues, player_matches, presence, screening, matches, changes, removal
        )
        self.rematches = Rematches(creation, seats, inviting, changes, matches, ids, limits)

        self.following = Following(matches, updates, readers, authenticator, limits, clock)
        self.player_stream = PlayerStream(
            matches, readers, player_matches, invitations, authenticator, screening, limits, friends
        )

        reports = self.reports = Reports(storage, players, limits)
        self.inheritance = Inheritance(storage, players, self.identities, people_lists, reports)
        self.reporting = Reporting(reports, players, matches, clock)

        ratings = self.ratings = RatingStore(storage, players)
        self.counting = Counting(matches, changes, ratings)
        self.rating_reads = RatingReads(players, ratings, friends)

        self.webhooks = parts.webhooks(redis, settings)
        self.match_webhooks = MatchMessages(self.webhooks, storage, matches)
        self.player_webhooks = PlayerMessages(self.webhooks)

        self.exports = Exports(
            players, self.rating_reads, self.identities, people_lists, reports, reads, friends, screening
        )
        self.moderation = Moderation(players, bans, self.sweeps, clock)
        self.operator_players = OperatorPlayers(
            players,
            directory,
            bans,
            self.sign_in,
            self.recovery,
            self.moderation,
            ratings,
            self.exports,
            clock,
        )
        self.operator_matches = OperatorMatches(players, reads, updates, self.frames, removal)
        self.arranging = Arranging(players, creation, finding, changes, player_matches, reservations)
        self.operator_reports = OperatorReports(reports)
        self.figures = Figures(redis, directory, reports, clock)
        self.record_list = RecordList(self.finished, matches, reads)
        self.purge = Purge(matches, removal)

        growth = Growth(limits, matches, player_matches, people_lists, invitations)
        self.dispatcher = parts.dispatcher(authenticator, limits, OperatorKeys(settings), growth)

    async def close(self) -> None:
        """Stop the jobs, the bots and the connections. An unfinished job stays queued for another worker."""
        await self.jobs.cancel_running()
        self.bot_pool.close()
        self.database.close()
        await self.redis.close()
