"""Commands, resigning, claims, and the two ways to ask about a move: checks and hints."""

from dataclasses import dataclass

from piggery_engine import Command, Level, Refusal, Voice
from piggery_engine.codes import code_of, parse
from piggery_engine.game import AnyGame
from piggery_schema.contract import playing as contract
from piggery_schema.contract.matches import LegalCommand, Status
from piggery_schema.contract.problems import Rejection
from piggery_schema.contract.records import Mover
from piggery_schema.shapes import Keyed
from piggery_service.common.clock import Clock
from piggery_service.common.replies import Reply
from piggery_service.matches import refusals
from piggery_service.matches.access import actor, alive, require_playing, require_version
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.checkpoints import Checkpoint
from piggery_service.matches.jobs.bot_pool import BotPool
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.match_view import show_command
from piggery_service.matches.views.updates import Updates
from piggery_service.players.caller import Caller
from piggery_service.storage.idempotency import KeyedRequest


@dataclass
class Moves:
    changes: MatchChanges
    matches: MatchRepository
    updates: Updates
    bots: BotPool
    clock: Clock

    async def play(self, caller: Caller, asked: contract.Play) -> Reply:
        checkpoint = Checkpoint.parse(asked.checkpoint)

        async def decide(attempt: Attempt) -> None:
            match = attempt.before
            seat = attempt.seat = actor(match, caller, asked.seat)
            commands = _read_batch(match.settings.game, asked.commands)
            attempt.stop_if_repeat(*map(code_of, commands) if attempt.request else ())
            if checkpoint:
                # First, since in another history any other refusal would mislead.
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

        guards = (asked.seat, asked.expected_turn, asked.expected_version)
        request = KeyedRequest.of(caller.me.id, "play", asked.idempotency_key, *guards)
        return await self.updates.reply(caller, await self.changes.change(asked.match_id, decide, request))

    async def resign(self, caller: Caller, asked: contract.Resign) -> Reply:
        checkpoint = Checkpoint.parse(asked.checkpoint)

        async def decide(attempt: Attempt) -> None:
            match = attempt.before
            seat = attempt.seat = actor(match, caller, asked.seat)
            attempt.stop_if_repeat()
            attempt.after = await self.updates.cursor(match, asked.after, checkpoint)
            if not match.seats[seat].resigned:
                require_playing(match)
                attempt.resign(seat, Mover.PLAYER)

        request = KeyedRequest.of(caller.me.id, "resign", asked.idempotency_key, asked.seat)
        return await self.updates.reply(caller, await self.changes.change(asked.match_id, decide, request))

    async def claim(self, caller: Caller, asked: contract.Claim) -> Reply:
        checkpoint = Checkpoint.parse(asked.checkpoint)

        async def decide(attempt: Attempt) -> None:
            match = attempt.before
            seat = attempt.seat = actor(match, caller)
            attempt.stop_if_repeat()
            attempt.after = await self.updates.cursor(match, asked.after, checkpoint)
            require_playing(match)
            waits = match.humans_to_move and seat not in match.to_move and not match.seats[seat].resigned
            if not waits or match.claimable_at is None or attempt.now < match.claimable_at:
                raise refusals.too_early()
            for absent in match.humans_to_move:
                if attempt.match.status is Status.PLAYING:
                    attempt.resign(absent, Mover.CLOCK)

        request = KeyedRequest.of(caller.me.id, "claim", asked.idempotency_key)
        return await self.updates.reply(caller, await self.changes.change(asked.match_id, decide, request))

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
        # Or a batch that fails after it would be a free look at the secret.
        if game.reveals(command):
            raise Rejection.of_command(index, refusals.must_be_last(code=code_of(command)))
    return commands
