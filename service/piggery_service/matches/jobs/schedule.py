"""When a match next needs a job, and in which queue."""

from piggery_engine.bots.turn import is_slow
from piggery_schema.contract.matches import Status
from piggery_service.common.clock import SECOND
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.signals import Change
from piggery_service.storage.job_queue import Queue
from piggery_service.storage.unit_of_work import UnitOfWork

# Each match has one timer: for its expiry, its deadline, or the turn of a bot that doesn't search.
TIMERS = Queue("timers", at_once=20_000)
# After an outage, one job for each match whose deadline may need the lost time.
LOST_TIME = Queue("lost-time", at_once=64)
# The turns of bots that search. A job mostly waits for its share of the bot pool, so many may run at once.
SEARCHES = Queue("searches", at_once=20_000)
# One job for each review that is asked for. These too mostly wait for their share of the bot pool.
REVIEWS = Queue("reviews", at_once=1000)
# Copying matches to the archive. Few run at once, so that requests still get connections to the database.
ARCHIVING = Queue("archiving", at_once=4)
# A change of a player, for each of their matches. Few run at once, since each may need the database.
SWEEPS = Queue("sweeps", at_once=8)
# Most ratings, emotes and rematch offers come this soon after the end, so packing and copying wait for them.
SETTLING = 10 * SECOND


def bots_to_move(match: StoredMatch, *, searching: bool) -> list[int]:
    game, seats = match.settings.game, match.seats
    return [n for n in match.to_move if (level := seats[n].bot) and is_slow(game, level) == searching]


def timer_due(match: StoredMatch) -> int:
    if match.deadline is not None and match.humans_to_move:
        return min(match.deadline, match.expires_at)
    return match.expires_at


def _timer_can_stay(before: StoredMatch, match: StoredMatch) -> bool:
    """True if the timer only handles expiry: the match has no clock, and no bot moves next."""
    return (
        match.status is before.status is Status.PLAYING
        and match.deadline is before.deadline is None
        and match.expires_at >= before.expires_at
        and not (match.bots_to_move or before.bots_to_move)
    )


def schedule_restored(work: UnitOfWork, match: StoredMatch, now: int) -> None:
    """Queue the jobs of a match that comes back from the archive."""
    work.schedule(TIMERS.job(match.id), now if match.bots_to_move else timer_due(match))
    work.schedule(ARCHIVING.job(match.id), now + SETTLING)
    if bots_to_move(match, searching=True):
        work.schedule(SEARCHES.job(match.id), now)


def schedule(work: UnitOfWork, change: Change, *, by_timer: bool) -> None:
    """Queue the jobs that a new version needs. `by_timer` says that the match's own timer made the change."""
    before, match, _ = change
    if not by_timer and _timer_can_stay(before, match):
        # This saves a write on most moves. When the timer falls due, it finds the later time and waits on.
        return
    if bots_to_move(match, searching=True):
        work.schedule(SEARCHES.job(match.id), match.changed_at, once=True)
    if not by_timer and before.version and bots_to_move(before, searching=False):
        # A worker is playing that bot's turn. It keeps its lease on the timer, and will see this version.
        return
    if bots_to_move(match, searching=False):
        work.start(TIMERS.job(match.id))
    else:
        work.schedule(TIMERS.job(match.id), timer_due(match))
