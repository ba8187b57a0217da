"""A frame is the table as it was after one version. Frames are made by replaying the log's moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from piggery_engine import Refusal
from piggery_engine.shapes import Keyed
from piggery_schema.contract import frames as contract
from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import ABANDON
from piggery_service.common.clock import Clock
from piggery_service.matches import events, refusals
from piggery_service.matches.access import alive, viewer
from piggery_service.matches.checkpoints import Checkpoint
from piggery_service.matches.history import first_state, state_after
from piggery_service.matches.model import Entry, Position, StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.codec import load_keyframe
from piggery_service.matches.views.showing import show_events
from piggery_service.matches.views.updates import Updates
from piggery_service.players.caller import Caller


def _position_after(match: StoredMatch, before: Position, entries: Sequence[Entry]) -> Position:
    """Replay the entries. An undo stores the position that it led to, so replaying starts at the last one."""
    game, (state, turn, to_move) = match.settings.game, before
    if undos := [index for index, entry in enumerate(entries) if entry.keyframe]:
        state, turn, to_move = load_keyframe(game, entries[undos[-1]].keyframe)
        entries = entries[undos[-1] + 1 :]
    if state is None and any(events.MatchStarted(None) in entry.events for entry in entries):
        state = first_state(match)
        turn, to_move = game.turn(state), game.to_move(state)
    if not (moves := [move for entry in entries for move in entry.moves]):
        return Position(state, turn, to_move)
    try:
        later = state_after(match, state, moves)
    except Refusal:
        raise refusals.cannot_replay() from None
    # The rules know nothing of an abandoned match's end, nor of the turn numbers that an undo has used up.
    to_move = () if moves[-1].code == ABANDON else game.to_move(later)
    return Position(later, turn + game.turn(later) - game.turn(state), to_move)


@dataclass
class Frames:
    matches: MatchRepository
    updates: Updates
    clock: Clock

    async def frames(self, caller: Caller, asked: contract.ReadFrames) -> contract.FramePage:
        match = alive(await self.matches.load_to_show(asked.match_id), self.clock.now())
        # A finished match has no secrets, since its record gives the seed.
        viewer(match, caller, None if match.status is Status.FINISHED else asked.seat)
        return await self.frames_of(match, caller, asked)

    async def frames_of(
        self, match: StoredMatch, caller: Caller, asked: contract.ReadFrames
    ) -> contract.FramePage:
        """The frames, with no check that the caller may see the match or the seat that they ask for."""
        checkpoint = Checkpoint.parse(asked.checkpoint)
        seats, game = _viewing_seats(match, caller, asked.seat), match.settings.game
        after = await self.updates.cursor(match, asked.after, checkpoint)
        cursor = min(match.version, after + asked.limit)
        entries = await self.matches.entries(match, after, cursor)
        screen = await self.updates.screening.screen(caller, match, entries)
        position, frames = await self._position_at(match, after), []
        for entry in entries:
            state, turn, to_move = position = _position_after(match, position, [entry])
            # In a hot-seat match, the caller was shown the lowest of their seats that could move.
            seat = next((one for one in (*to_move, *seats) if one in seats), None)
            view = None if state is None else Keyed(game.key, game.view(state, seat))
            shown = partial(show_events, match, [entry], seat, caller.language, screen)
            frames.append(contract.Frame(entry.version, turn, to_move, view, shown))
        return contract.FramePage(frames, cursor)

    async def _position_at(self, match: StoredMatch, version: int) -> Position:
        """Replay from the nearest stored position, so a long match costs no more than a short one."""
        start, position = await self.matches.keyframe(match, version)
        return _position_after(match, position, await self.matches.outline(match, start, version))


def _viewing_seats(match: StoredMatch, caller: Caller, wanted: int | None) -> list[int]:
    """The seats whose views the caller is shown. A spectator has none."""
    if wanted is None:
        return match.seats_of(caller.id)
    if wanted >= len(match.seats):
        raise refusals.no_such_seat(last=len(match.seats) - 1)
    return [wanted]
