"""Building the Match that one viewer may see. A view is built field by field, never stripped of secrets."""

from functools import lru_cache, partial
from typing import NamedTuple, TypedDict, cast

from piggery_engine import Command
from piggery_engine.codes import code_of
from piggery_engine.game import AnyGame
from piggery_engine.shapes import Keyed
from piggery_engine.text import Language
from piggery_schema.contract import matches as contract
from piggery_schema.contract.by_game import keyed
from piggery_schema.contract.common import Person
from piggery_schema.contract.matches import Status, Visibility
from piggery_service.common.clock import rfc3339
from piggery_service.matches.model import Seat, StoredMatch
from piggery_service.matches.views.names import voice_for


class _Choices(TypedDict):
    """Hides the creator's choices from mypy, which would take `**dict` to fill any field that is missing."""


class Screen(NamedTuple):
    """How one viewer's view differs from that of their seat, or of any spectator. `Screening` makes it."""

    is_invitee: bool = False
    hides_rematch: bool = False
    # The events of these versions are left out.
    muted: frozenset[int] = frozenset()


UNSCREENED = Screen()


def show_match(
    match: StoredMatch, seat: int | None, language: Language, screen: Screen = UNSCREENED
) -> contract.Match:
    """The match as this seat may see it. A spectator's seat is None."""
    settings, game, is_seated = match.settings, match.settings.game, seat is not None
    return contract.Match(
        **cast(_Choices, settings.choices()),
        id=match.id,
        game=game.id,
        status=match.status,
        version=match.version,
        turn=match.turn,
        invite_code=settings.invite if is_seated and match.status is Status.WAITING else None,
        options=Keyed(game.key, settings.options),
        scripted=settings.scripted,
        seed_hash=settings.seed_hash,
        created_at=rfc3339(settings.created_at),
        expires_at=rfc3339(match.expires_at),
        rematch_id=None if screen.hides_rematch else match.rematch_id,
        seats=_seats(match.seats, match.rating_changes, settings.visibility),
        you=seat,
        to_move=match.to_move,
        deadline=_time(match.deadline),
        state=None if match.state is None else Keyed(game.key, game.view(match.state, seat)),
        legal_commands=partial(_legal_commands, match, seat, language),
        result=match.result,
        host=match.host_seat,
        invited=_invited(match) if match.invited and (is_seated or screen.is_invitee) else [],
        tag=settings.tag,
        rematch_of=settings.rematch_of,
        updated_at=rfc3339(match.changed_at),
        finished_at=_time(match.finished_at),
        can_undo=match.can_undo(seat),
        claimable_at=_time(match.claimable_at),
        unrated_reason=match.unrated_reason,
        share_id=_share_id(match, seat),
    )


def show_command(
    match: StoredMatch, seat: int, command: Command, language: Language
) -> contract.LegalCommand:
    game = match.settings.game
    code, as_object = _code_and_object(game, command)
    label = game.label(match.state, seat, command, voice_for(match.seats, language))
    return contract.LegalCommand(code, label, as_object)


def _legal_commands(match: StoredMatch, seat: int | None, language: Language) -> list[contract.LegalCommand]:
    if seat is None or seat not in match.to_move:
        return []
    commands = match.settings.game.legal_commands(match.state, seat)
    return [show_command(match, seat, command, language) for command in commands]


def _invited(match: StoredMatch) -> list[Person]:
    """An invitation that a block hides is listed like any other, so that the list gives no block away."""
    return [Person(*one) for one in {one.player: one.name for one in match.invited}.items()]


def _share_id(match: StoredMatch, seat: int | None) -> str | None:
    share = None if seat is None else match.shares.get(match.seats[seat].player or "")
    return share.id if share and share.id else None


def _time(moment: int | None) -> str | None:
    return None if moment is None else rfc3339(moment)


@lru_cache(maxsize=4096)
def _seats(
    seats: tuple[Seat, ...], rating_changes: tuple[int | None, ...], visibility: Visibility
) -> tuple[contract.Seat, ...]:
    changes = rating_changes or [None] * len(seats)
    # Only a public match hides a deleted player's id: those who can read a private one know it already.
    ids = [seat.shown_player if visibility is Visibility.PUBLIC else seat.player or None for seat in seats]
    return tuple(
        contract.Seat(
            number, ids[number], seat.name, seat.bot, seat.resigned, changes[number], seat.automated
        )
        for number, seat in enumerate(seats)
    )


@lru_cache(maxsize=4096, typed=True)
def _code_and_object(game: AnyGame, command: Command) -> tuple[str, Keyed]:
    return code_of(command), keyed(game, command)
