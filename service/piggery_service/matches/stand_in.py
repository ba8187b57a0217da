"""The match that a share's readers see. It is built from listed fields, so that a new field stays hidden."""

from piggery_service.matches.model import MatchSettings, Seat, StoredMatch


def stand_in(match: StoredMatch, share_id: str) -> StoredMatch | None:
    """The match under the share's id, with no name but the sharer's. None if it has no such share."""
    if (sharer := match.sharer_of(share_id)) is None:
        return None
    # The names that the creator of a hot-seat match gave to its seats may be other people's.
    named = [] if match.names_given else match.seats_of(sharer)
    return StoredMatch(
        id=share_id,
        original=match,
        settings=_settings(match.settings),
        seats=tuple(_seat(seat, number in named) for number, seat in enumerate(match.seats)),
        commit=match.commit,
        state=match.state,
        turn=match.turn,
        version=match.version,
        status=match.status,
        changed_at=match.changed_at,
        expires_at=match.expires_at,
        renumbered_in=match.renumbered_in,
        former_numbers=match.former_numbers,
        abandoned=match.abandoned,
        finished_at=match.finished_at,
        final_result=match.result,
        rating_changes=match.rating_changes,
        awaits_rating=match.awaits_rating,
        over_pair_limit=match.over_pair_limit,
    )


def _settings(settings: MatchSettings) -> MatchSettings:
    return MatchSettings(
        game=settings.game,
        options=settings.options,
        setup=settings.setup,
        seed=settings.seed,
        first_seat=settings.first_seat,
        scripted=settings.scripted,
        quick=settings.quick,
        invite="",
        created_at=settings.created_at,
        visibility=settings.visibility,
        turn_seconds=settings.turn_seconds,
        hot_seat=settings.hot_seat,
        auto_start=settings.auto_start,
        rated=settings.rated,
        hints=settings.hints,
    )


def _seat(seat: Seat, is_named: bool) -> Seat:
    """A person's id is empty: it is nobody's, but the seat doesn't count as free."""
    player, name = None if seat.bot else "", seat.name if is_named else None
    return Seat(player, name, seat.bot, seat.resigned, automated=seat.automated)
