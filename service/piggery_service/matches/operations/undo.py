"""Taking a change back. The log keeps it, and a later entry says that it no longer stands."""

from dataclasses import dataclass

from piggery_schema.contract import playing as contract
from piggery_schema.contract.records import Mover
from piggery_service.common.replies import Reply
from piggery_service.matches import events, history, refusals
from piggery_service.matches.access import actor, require_version
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.checkpoints import Checkpoint
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import Entry
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.updates import Updates
from piggery_service.players.caller import Caller
from piggery_service.storage.idempotency import KeyedRequest


@dataclass
class Undo:
    changes: MatchChanges
    matches: MatchRepository
    updates: Updates

    async def undo(self, caller: Caller, asked: contract.Undo) -> Reply:
        checkpoint = Checkpoint.parse(asked.checkpoint)

        async def decide(attempt: Attempt) -> None:
            match = attempt.before
            seat = attempt.seat = actor(match, caller, asked.seat)
            attempt.stop_if_repeat()
            attempt.after = await self.updates.cursor(match, asked.after, checkpoint)
            require_version(match, asked.expected_version)
            if not match.can_undo(seat):
                raise refusals.cannot_undo()
            _take_back(attempt, seat, history.standing(await self.matches.outline(match)))

        guards = (asked.seat, asked.expected_version)
        request = KeyedRequest.of(caller.me.id, "undo", asked.idempotency_key, *guards)
        return await self.updates.reply(caller, await self.changes.change(asked.match_id, decide, request))


def _take_back(draft: Draft, seat: int, standing: list[Entry]) -> None:
    """Go back to just before the last change of a person. Any moves after it are bots' replies."""
    while (undone := standing.pop()).moves[0].by is Mover.BOT:
        pass
    match, game = draft.match, draft.match.settings.game
    moves = (move for entry in standing for move in entry.moves)
    state = history.state_after(match, history.first_state(match), moves)
    if game.turn(state) != game.turn(match.state):
        # The earlier turn is played anew, under a number that no turn has had.
        match.turn += 1
        match.turn_offset = match.turn - game.turn(state)
    match.state, match.to_move = state, game.to_move(state)
    match.undo_depth -= 1
    match.undos += 1
    draft.events.append(events.Undone(seat, undone.version))
