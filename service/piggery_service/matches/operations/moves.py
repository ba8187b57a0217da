"""What a seated player can do: play, resign, claim, undo, emote, and ask for a check or a hint."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from piggery_engine import Command, Level, Refusal, Voice
from piggery_engine.codes import code_of, parse
from piggery_engine.game import AnyGame
from piggery_engine.shapes import Keyed
from piggery_schema.contract import playing as contract
from piggery_schema.contract.emotes import SendEmote
from piggery_schema.contract.matches import LegalCommand, Status
from piggery_schema.contract.problems import Rejection
from piggery_schema.contract.records import Mover
from piggery_service.common.clock import Clock
from piggery_service.common.replies import Reply
from piggery_service.matches import events, history, refusals
from piggery_service.matches.access import actor, alive, require_playing, require_version
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.checkpoints import Checkpoint
from piggery_service.matches.emotes import EMOTES
from piggery_service.matches.jobs.bot_pool import BotPool
from piggery_service.matches.model import Entry
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.match_view import show_command
from piggery_service.matches.views.updates import Updates
from piggery_service.players import quotas
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits


@dataclass
class Moves:
    changes: MatchChanges
    matches: MatchRepository
    updates: Updates
    bots: BotPool
    limits: Limits
    clock: Clock

    async def play(self, caller: Caller, asked: contract.Play) -> Reply:
        checkpoint = Checkpoint.parse(asked.checkpoint)

        async def decide(attempt: Attempt) -> None:
            match = attempt.before
            seat = attempt.seat = actor(match, caller, asked.seat)
            commands = _read_batch(match.settings.game, asked.commands)
            attempt.stop_if_repeat(*map(code_of, commands) if attempt.request else ())
            if checkpoint:
                # The checkpoint is checked first: if the match was rolled back, other refusals would mislead.
                await checkpoint.require_in(match, self.matches)
            require_playing(match)
            if asked.expected_turn not in (None, match.turn):
                raise refusals.turn_conflict(turn=match.turn, expected=asked.expected_turn)
            require_version(match, asked.expected_version)
            attempt.after = (
                checkpoint.version if checkpoint else await self.updates.cursor(match, asked.after, None)
            )
            for index, command in enumerate(commands):
                try:
                    require_playing(attempt.match)
                    attempt.play(seat, command, Mover.PLAYER)
                except Refusal as refusal:
                    raise Rejection.of_command(index, refusal) from None

        result = await self.changes.perform(caller, asked, asked.match_id, decide)
        return await self.updates.reply(caller, result)

    async def resign(self, caller: Caller, asked: contract.Resign) -> Reply:
        async def decide(attempt: Attempt, seat: int) -> None:
            if not attempt.before.seats[seat].resigned:
                require_playing(attempt.before)
                attempt.resign(seat, Mover.PLAYER)

        return await self._act(caller, asked, asked.seat, decide)

    async def claim(self, caller: Caller, asked: contract.Claim) -> Reply:
        async def decide(attempt: Attempt, seat: int) -> None:
            match = attempt.before
            require_playing(match)
            waits = match.humans_to_move and seat not in match.to_move and not match.seats[seat].resigned
            if not waits or match.claimable_at is None or attempt.now < match.claimable_at:
                raise refusals.too_early()
            for absent in match.humans_to_move:
                if attempt.match.status is Status.PLAYING:
                    attempt.resign(absent, Mover.CLOCK)

        return await self._act(caller, asked, None, decide)

    async def undo(self, caller: Caller, asked: contract.Undo) -> Reply:
        async def decide(attempt: Attempt, seat: int) -> None:
            require_version(attempt.before, asked.expected_version)
            if not attempt.before.can_undo(seat):
                raise refusals.cannot_undo()
            _take_back(attempt, seat, history.standing(await self.matches.outline(attempt.before)))

        return await self._act(caller, asked, asked.seat, decide)

    async def emote(self, caller: Caller, asked: SendEmote) -> Reply:
        if (code := asked.emote.strip().upper()) not in EMOTES:
            raise refusals.unknown_emote(codes=", ".join(EMOTES))

        async def decide(attempt: Attempt, seat: int) -> None:
            match = attempt.match
            if match.status is not Status.FINISHED:
                require_playing(match)
                self.limits.check(quotas.VERSIONS_WITH_EMOTES, match.version)
            self.limits.check(quotas.EMOTES_PER_TURN, match.emotes.count(seat))
            match.emotes += (seat,)
            attempt.events.append(events.Emoted(seat, code))
            attempt.keeps_expiry = True

        return await self._act(caller, replace(asked, emote=code), asked.seat, decide)

    async def _act(
        self,
        caller: Caller,
        asked: contract.Resign | contract.Claim | contract.Undo | SendEmote,
        wanted_seat: int | None,
        decide: Callable[[Attempt, int], Awaitable[None]],
    ) -> Reply:
        """Run `decide` for the caller's seat, unless the request is a repeat, and answer with an Update."""
        checkpoint = Checkpoint.parse(asked.checkpoint)

        async def as_seat(attempt: Attempt) -> None:
            attempt.seat = actor(attempt.before, caller, wanted_seat)
            attempt.stop_if_repeat()
            attempt.after = await self.updates.cursor(attempt.before, asked.after, checkpoint)
            await decide(attempt, attempt.seat)

        result = await self.changes.perform(caller, asked, asked.match_id, as_seat)
        return await self.updates.reply(caller, result)

    async def check(self, caller: Caller, asked: contract.CheckCommand) -> contract.CommandCheck:
        match = alive(await self.matches.load(asked.match_id), self.clock.now())
        seat, game = actor(match, caller, asked.seat), match.settings.game
        try:
            command = parse(game, asked.code)
            require_playing(match)
            game.apply(match.state, seat, command)
        except Refusal as refusal:
            return contract.CommandCheck(False, refusal.code, refusal.detail(Voice(caller.language)))
        return contract.CommandCheck(True)

    async def hint(self, caller: Caller, asked: contract.Hint) -> LegalCommand:
        match = alive(await self.matches.load(asked.match_id), self.clock.now())
        seat = actor(match, caller, asked.seat)
        if not match.settings.hints:
            raise refusals.hints_off()
        require_playing(match)
        if seat not in match.to_move:
            raise Refusal.not_your_turn()
        commands = await self.bots.think(match, seat, Level.NORMAL, whole_turn=False)
        return show_command(match, seat, commands[0], caller.language)


def _read_batch(game: AnyGame, batch: tuple[Keyed, ...]) -> list[Command]:
    commands: list[Command] = []
    for index, (key, value) in enumerate(batch):
        try:
            if key not in ("code", game.key):
                raise refusals.other_game(name=game.name, key=game.key)
            commands.append(parse(game, value) if key == "code" else value.value)
        except Refusal as refusal:
            raise Rejection.of_command(index, refusal) from None
    for index, command in enumerate(commands[:-1]):
        # A command that reveals a secret must be last, or a batch that then fails would be a free look.
        if game.reveals(command):
            raise Rejection.of_command(index, refusals.must_be_last(code=code_of(command)))
    return commands


def _take_back(attempt: Attempt, seat: int, standing: list[Entry]) -> None:
    """Undo a human's last move, and the bots' replies. The log keeps them, and gains an `Undone` event."""
    while (undone := standing.pop()).moves[0].by is Mover.BOT:
        pass
    match, game = attempt.match, attempt.match.settings.game
    moves = (move for entry in standing for move in entry.moves)
    state = history.state_after(match, history.first_state(match), moves)
    if game.turn(state) != game.turn(match.state):
        # The earlier turn is played anew, under a number that no turn has had.
        match.turn += 1
        match.turn_offset = match.turn - game.turn(state)
    match.state, match.to_move = state, game.to_move(state)
    match.undo_depth -= 1
    match.undos += 1
    if not match.undo_depth:
        # A command that is taken back is no move, so it must not end a run of timeouts.
        attempt.put(seat, match.seats[seat]._replace(timeouts=match.undo_timeouts))
    attempt.events.append(events.Undone(seat, undone.version))
