"""A match as rows of the archive, and the names of the archive's lists."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import Any

from piggery_schema.contract.matches import Status, Visibility
from piggery_service.archive.matches import Copy, Parts
from piggery_service.matches import events
from piggery_service.matches.history import standing
from piggery_service.matches.model import Entry, StoredMatch
from piggery_service.matches.store.shares import share_list
from piggery_service.storage.keys import digest, shard_of

ANY = "*"


def player_list(player_id: str, only_open: bool) -> str:
    return f"open {player_id}" if only_open else player_id


def tag_group(tag: str | None) -> str:
    """The group of the arranged matches with this tag or, with None, of them all. No game has such an id."""
    return f"tag:{digest(tag) if tag else ANY}"


def group_list(group: str, status: str) -> str:
    """The name of the list of a group's matches that have this status, which may be ANY.

    A group is a `tag_group`, or a game's id for its public matches, or ANY for all public matches.
    """
    return f"{group} {status}"


def group_lists(match: StoredMatch, status: Status) -> list[str]:
    """A match is listed once for each filter that it passes, so that each filter reads one range."""
    settings = match.settings
    groups = {settings.game.id, ANY} if settings.visibility is Visibility.PUBLIC else set()
    if settings.arranged:
        groups |= {tag_group(settings.tag), tag_group(None)}
    return [group_list(*one) for one in product(groups, (status, ANY))]


def copy_of(
    match: StoredMatch, log: Sequence[Entry], parts: Parts, record_score: int | None, now: int
) -> Copy:
    """The rows for a match that has started, given the outline of its whole log."""
    settings, result = match.settings, match.result
    row = {
        "id": match.id,
        "game": settings.game.id,
        "status": match.status.value,
        "rated": settings.rated,
        "tag": settings.tag,
        "started_at": _time(next(entry.at for entry in log if events.MatchStarted(None) in entry.events)),
        "finished_at": match.finished_at and _time(match.finished_at),
        "moves": [move[:2] for entry in standing(log) for move in entry.moves] if result else None,
        "sort_key": match.sort_key,
        "invite": settings.invite,
        "shard": shard_of(match.id),
        "record_score": record_score,
        "copied_at": now,
    }
    lists = {player_list(one, False) for one in match.named_players} | {*group_lists(match, match.status)}
    lists |= {player_list(one, True) for one in match.named_players if match.is_open_for(one)}
    lists |= {*map(share_list, match.share_ids)}
    return Copy(match.version, row, [_seat_row(match, n) for n in range(len(match.seats))], parts, lists)


def _seat_row(match: StoredMatch, number: int) -> dict[str, Any]:
    seat, standings = match.seats[number], match.result.standings if match.result else ()
    final = next((one for one in standings if one.seat == number), None)
    return {
        "match_id": match.id,
        "seat": number,
        "player_id": seat.shown_player,
        "bot": seat.bot and seat.bot.value,
        "rank": final and final.rank,
        "score": final and final.score,
        "rating_change": match.rating_changes[number] if match.rating_changes else None,
    }


def _time(moment: int) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=moment)
