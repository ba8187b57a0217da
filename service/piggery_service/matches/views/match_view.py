"""The fields of a Match, each worked out only when it is read. A query pays only for what it selects."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import attrgetter

from piggery_engine import Command, Voice
from piggery_engine.codes import code_of
from piggery_engine.game import AnyGame
from piggery_engine.text import Language
from piggery_schema.contract import matches as contract
from piggery_schema.contract.by_game import keyed
from piggery_schema.contract.common import Person
from piggery_schema.contract.matches import MatchChoices, Status
from piggery_schema.shapes import Keyed
from piggery_service.common.clock import rfc3339
from piggery_service.matches.model import Seat, StoredMatch
from piggery_service.matches.views.names import voice_for


def _stored(path: str) -> property:
    return property(attrgetter(f"_match.{path}"))


def _time(path: str) -> property:
    read = attrgetter(f"_match.{path}")
    return property(lambda view: None if (moment := read(view)) is None else rfc3339(moment))


class MatchView:
    """It has the attributes of `contract.Match`, as the seat `you` may see them."""

    __slots__ = ("_language", "_match", "you")

    def __init__(self, match: StoredMatch, seat: int | None, language: Language) -> None:
        self._match, self.you, self._language = match, seat, language

    id = _stored("id")
    game = _stored("settings.game.id")
    status = _stored("status")
    version = _stored("version")
    turn = _stored("turn")
    scripted = _stored("settings.scripted")
    seed_hash = _stored("settings.seed_hash")
    rematch_id = _stored("rematch_id")
    rematch_of = _stored("settings.rematch_of")
    to_move = _stored("to_move")
    result = _stored("result")
    host = _stored("host_seat")
    created_at = _time("settings.created_at")
    updated_at = _time("changed_at")
    expires_at = _time("expires_at")
    finished_at = _time("finished_at")
    claimable_at = _time("claimable_at")
    deadline = _time("deadline")

    @property
    def invite_code(self) -> str | None:
        match = self._match
        return match.settings.invite if self.you is not None and match.status is Status.WAITING else None

    @property
    def options(self) -> Keyed:
        return Keyed(self._match.settings.game.key, self._match.settings.options)

    @property
    def seats(self) -> Sequence[contract.Seat]:
        return _seats(self._match.seats, self._match.rating_changes)

    @property
    def invited(self) -> Sequence[Person]:
        seated = self.you is not None
        return [Person(one.player, one.name) for one in self._match.invited if seated or not one.hidden]

    @property
    def can_undo(self) -> bool:
        return self._match.can_undo(self.you)

    @property
    def state(self) -> Keyed | None:
        game, state = self._match.settings.game, self._match.state
        return None if state is None else Keyed(game.key, game.view(state, self.you))

    def legal_commands(self) -> Sequence["CommandView"]:
        match, seat = self._match, self.you
        if seat is None or seat not in match.to_move:
            return ()
        game, state = match.settings.game, match.state
        label = partial(game.label, state, seat)
        voice = voice_for(match.seats, self._language)
        return [CommandView(game, command, label, voice) for command in game.legal_commands(state, seat)]


for _choice in MatchChoices.__dataclass_fields__:
    setattr(MatchView, _choice, _stored(f"settings.{_choice}"))


@lru_cache(maxsize=4096)
def _seats(seats: tuple[Seat, ...], rating_changes: tuple[int | None, ...]) -> tuple[contract.Seat, ...]:
    return tuple(
        contract.Seat(number, seat.player, seat.name, seat.bot, seat.resigned, change)
        for number, (seat, change) in enumerate(
            zip(seats, rating_changes or [None] * len(seats), strict=True)
        )
    )


class CommandView:
    """It has the attributes of `contract.LegalCommand`."""

    __slots__ = ("_command", "_label", "_voice", "code", "command")

    def __init__(
        self, game: AnyGame, command: Command, label: Callable[[Command, Voice], str], voice: Voice
    ) -> None:
        self.code, self.command = _code_and_object(game, command)
        self._command, self._label, self._voice = command, label, voice

    @property
    def label(self) -> str:
        return self._label(self._command, self._voice)


@lru_cache(maxsize=4096, typed=True)
def _code_and_object(game: AnyGame, command: Command) -> tuple[str, Keyed]:
    return code_of(command), keyed(game, command)
