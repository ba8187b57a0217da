"""What a caller may see and do in a match."""

from piggery_engine import Refusal
from piggery_schema.contract.matches import Status, Visibility
from piggery_service.matches import refusals
from piggery_service.matches.model import StoredMatch
from piggery_service.players.caller import Caller


def alive(match: StoredMatch | None, now: int) -> StoredMatch:
    """The match, unless it is missing or has expired. An expired one stays stored for a moment longer."""
    if match is None or match.expires_at <= now:
        raise refusals.no_match()
    return match


def viewer(match: StoredMatch, caller: Caller, wanted: int | None = None) -> int | None:
    """The seat from which the caller sees the match, or None for a spectator. A stranger is refused."""
    seats = match.seats_of(caller.id)
    is_private = match.settings.visibility is Visibility.PRIVATE and not match.original
    if is_private and not seats and not match.is_invited(caller.id):
        raise _why_shut_out(match, caller.id) if caller.id else refusals.no_match()
    if wanted is not None:
        if wanted not in seats:
            raise refusals.not_your_seat(seat=wanted)
        return wanted
    if len(seats) > 1:
        return next((seat for seat in match.to_move if seat in seats), seats[0])
    return seats[0] if seats else None


def _why_shut_out(match: StoredMatch, player_id: str) -> Refusal:
    """A player who had a seat or an invitation is told what became of it. A stranger learns nothing."""
    had_seat = any(seat.player == player_id for seat in match.departed)
    if player_id in match.removed:
        return refusals.removed()
    if had_seat and match.settings.quick:
        return refusals.search_ended()
    if match.status is Status.WAITING:
        return refusals.left() if had_seat else refusals.no_match()
    if not had_seat and match.guest_mark(player_id) not in match.guests:
        return refusals.no_match()
    return refusals.cancelled() if match.status is Status.CANCELLED else refusals.started_without()


def actor(match: StoredMatch, caller: Caller, wanted: int | None = None) -> int:
    if (seat := viewer(match, caller, wanted)) is None:
        raise refusals.not_seated()
    return seat


def require_playing(match: StoredMatch) -> None:
    if match.status is not Status.PLAYING:
        raise refusals.not_started() if match.status is Status.WAITING else refusals.match_over()


def require_waiting(match: StoredMatch) -> None:
    if match.status is not Status.WAITING:
        raise refusals.already_started() if match.status is Status.PLAYING else refusals.match_over()


def require_version(match: StoredMatch, expected: int | None) -> None:
    if expected not in (None, match.version):
        raise refusals.version_conflict(version=match.version, expected=expected)
