"""Building the Updates and events that one viewer may see."""

from collections.abc import Iterable
from functools import partial

from piggery_engine import Event, Text, Voice
from piggery_engine.declare import upper_snake
from piggery_engine.text import Language
from piggery_schema.contract import following
from piggery_schema.contract.by_game import keyed
from piggery_schema.contract.records import RESIGN, Mover
from piggery_service.common.clock import rfc3339
from piggery_service.matches import events
from piggery_service.matches.checkpoints import checkpoint_text
from piggery_service.matches.emotes import EMOTES
from piggery_service.matches.model import Entry, Seat, StoredMatch
from piggery_service.matches.views.match_view import UNSCREENED, Screen, show_match
from piggery_service.matches.views.names import BOT, NAMELESS, voice_for

COMMA = Text(", ", "、")
# One Update holds the events of at most this many versions.
MOST_VERSIONS = 100

# Lets the viewers of one change share the work of describing its events. It maps a language, a version and
# an index to the event as the last viewer could see it, and to what that viewer was shown.
ShownEvents = dict[tuple[Language, int, int], tuple[Event, following.Event]]


def show_update(
    match: StoredMatch,
    after: int,
    entries: list[Entry],
    seat: int | None,
    language: Language,
    now: int,
    screen: Screen = UNSCREENED,
    shared: ShownEvents | None = None,
) -> following.Update:
    last = entries[-1] if entries else match
    return following.Update(
        match=partial(show_match, match, seat, language, screen),
        after=after,
        cursor=last.version,
        replayed=False,
        events=partial(show_events, match, entries, seat, language, screen, shared),
        now=rfc3339(now),
        checkpoint=checkpoint_text(last.version, last.commit),
    )


def show_events(
    match: StoredMatch,
    entries: Iterable[Entry],
    seat: int | None,
    language: Language,
    screen: Screen = UNSCREENED,
    shared: ShownEvents | None = None,
) -> list[following.Event]:
    """The entries' events as this seat may see them, without those that the screen mutes."""
    game, voice = match.settings.game, voice_for(match.seats, language)
    shown, shared = [], {} if shared is None else shared
    for entry in entries:
        version, at = entry.version, rfc3339(entry.at)
        for index, event in enumerate(entry.events):
            if type(event) in events.TEXTS:
                if version not in screen.muted:
                    shown.append(_show_common_event(match, entry, index, language))
                continue
            seen, known = event.seen_by(seat), shared.get(slot := (language, version, index))
            if known is None or not (known[0] is seen or known[0] == seen):
                kind, text = upper_snake(type(event).__name__), game.describe(seen, voice)
                whole = following.Event(version, index, at, kind, event.seat, text, keyed(game, seen))
                known = shared[slot] = seen, whole
            shown.append(known[1])
    return shown


def _show_common_event(match: StoredMatch, entry: Entry, index: int, language: Language) -> following.Event:
    """Show an event that belongs to the service and not to a game, and so has no details."""
    event = entry.events[index]
    kind, text = type(event).__name__, _describe(match, entry, event, language)
    emote = event.emote if isinstance(event, events.Emoted) else None
    at = rfc3339(entry.at)
    return following.Event(entry.version, index, at, upper_snake(kind), event.seat, text, None, emote)


def _describe(match: StoredMatch, entry: Entry, event: Event, language: Language) -> str:
    """The text of an event that every match has."""
    voice, text = voice_for(_seats_at(match, entry), language), events.TEXTS[type(event)]
    name = _name(match, entry, event, voice)
    if isinstance(event, events.MatchFinished) and (result := match.result):
        winners = voice(COMMA).join(voice.names[seat] for seat in result.winners)
        return voice(text if winners else events.ABANDONED, winners=winners)
    if isinstance(event, events.Resigned) and (event.seat, RESIGN, Mover.CLOCK) in entry.moves:
        text = events.TIMED_OUT_FOR_GOOD if events.TimedOut(event.seat) in entry.events else events.CLAIMED
    if isinstance(event, events.Emoted):
        emoji, words = EMOTES[event.emote]
        return voice(text, name=name, emote=f"{emoji} {voice(words)}")
    return voice(text, name=name)


def _name(match: StoredMatch, entry: Entry, event: Event, voice: Voice) -> str:
    """The name of the player whom the event is about. Before the start, the seat may have changed hands."""
    if event.seat is None:
        return ""
    if isinstance(event, events.BotAdded | events.BotRemoved):
        return voice(BOT, seat=event.seat)
    # A share's stand-in has no ids to compare, so the real match tells who sits there. It gives no name.
    seats = _seats_at(match.real, entry)
    present = seats[event.seat].player if event.seat < len(seats) else None
    if isinstance(event, events.PlayerEvent) and present != event.player:
        known = (seat.name for seat in (*match.seats, *match.departed) if seat.player == event.player)
        return next(known, None) or voice(NAMELESS, seat=event.seat)
    return voice.names[event.seat]


def _seats_at(match: StoredMatch, entry: Entry) -> tuple[Seat, ...]:
    """The present seats, under the numbers that they had in the entry's version."""
    if entry.version >= match.renumbered_in:
        return match.seats
    by_number = dict(zip(match.former_numbers, match.seats, strict=True))
    return tuple(by_number.get(number, Seat()) for number in range(max(by_number) + 1))
