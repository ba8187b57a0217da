"""When a match next needs a job, and in which queue."""

from piggery_engine.bots.turn import is_slow
from piggery_schema.contract.matches import Status
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.signals import Change
from piggery_service.storage.job_queue import Job, Queue
from piggery_service.storage.unit_of_work import UnitOfWork

DUE = Queue("due", at_once=20_000)
# Expiry, deadlines and the bots that don't search. Matches in format 1 are in DUE, where 0.1.0 looks.
TIMERS = Queue("timers", DUE.at_once)
# The bots that search. A job mostly waits for its turn in the bot pool, so many may be held at once.
SEARCHES = Queue("searches", at_once=20_000)


def timer_job(match: StoredMatch) -> Job:
    return (DUE if match.format == 1 else TIMERS).job(match.id)


def bots_to_move(match: StoredMatch, *, searching: bool) -> list[int]:
    game, seats = match.settings.game, match.seats
    return [n for n in match.to_move if (level := seats[n].bot) and is_slow(game, level) == searching]


def timer_due(match: StoredMatch) -> int:
    if match.deadline is not None and match.humans_to_move:
        return min(match.deadline, match.expires_at)
    return match.expires_at


def _only_expires_later(before: StoredMatch, match: StoredMatch) -> bool:
    """Whether play goes on from people to people with no clock, so that the timer is for expiry alone."""
    return (
        match.status is before.status is Status.PLAYING
        and match.format == before.format
        and match.deadline is before.deadline is None
        and match.expires_at >= before.expires_at
        and not (match.bots_to_move or before.bots_to_move)
    )


def schedule(work: UnitOfWork, change: Change, *, by_timer: bool) -> None:
    before, match, _ = change
    if not by_timer and _only_expires_later(before, match):
        # The timer stays as it is. When it falls due, it finds the later time and waits for that.
        return
    if bots_to_move(match, searching=True):
        work.schedule(SEARCHES.job(match.id), match.changed_at, once=True)
    if match.format != before.format and before.version:
        work.unschedule(timer_job(before))
    elif not by_timer and before.version and bots_to_move(before, searching=False):
        # A worker is playing that bot's turn. It keeps its lease, and will see this version.
        return
    if bots_to_move(match, searching=False):
        work.start(timer_job(match))
    else:
        work.schedule(timer_job(match), timer_due(match))
