"""Reading a seat's review, which is worked out when it is first asked for."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from piggery_engine import Refusal, Text, Voice, codes
from piggery_engine.game import AnyGame
from piggery_engine.review import Decision, Judgement
from piggery_schema.contract import reviews as contract
from piggery_schema.contract.matches import Status
from piggery_schema.contract.problems import Rejection
from piggery_service.common import paging
from piggery_service.common.clock import Clock
from piggery_service.matches import refusals
from piggery_service.matches.access import alive, viewer
from piggery_service.matches.jobs.reviewing import Reviewing
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.reviews import ReviewStore
from piggery_service.matches.views.names import voice_for
from piggery_service.players.caller import Caller

# This is below the 15 seconds after which the clients take a silent service to be away.
_WAIT_SECONDS = 10
_NOT_READY = Text("The review is still being worked out. Ask again.", "對局分析還在計算中，請稍後再試。")


@dataclass
class Reviews:
    matches: MatchRepository
    store: ReviewStore
    reviewing: Reviewing
    clock: Clock

    async def review(self, caller: Caller, asked: contract.ReadReview) -> contract.DecisionPage:
        match = alive(await self.matches.load_to_show(asked.match_id), self.clock.now())
        viewer(match, caller)
        if match.status is not Status.FINISHED:
            raise refusals.not_finished()
        seat = _reviewed_seat(match, caller, asked.seat)
        try:
            decisions = await self.reviewing.decisions(match.real, seat)
        except Rejection:
            raise
        except Refusal:
            raise refusals.cannot_replay() from None
        places, cursor = paging.in_order({str(place): place for place in range(len(decisions))}, asked)
        judgements = await self._judgements(match.real, seat, caller)
        game, voice = match.settings.game, voice_for(match.seats, caller.language)
        try:
            items = [_show(game, seat, voice, *decisions[place], judgements[place]) for place in places]
        except Refusal:
            raise refusals.cannot_replay() from None
        return contract.DecisionPage(items, cursor)

    async def _judgements(self, match: StoredMatch, seat: int, caller: Caller) -> list[Judgement]:
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                while (judgements := await self.store.load(match, seat)) is None:
                    await self.reviewing.request(match.id, seat, caller.id or caller.network)
                    match = alive(await self.matches.load(match.id), self.clock.now())
        except TimeoutError:
            raise Rejection.for_now("NOT_READY", _NOT_READY, 1) from None
        return judgements


def _reviewed_seat(match: StoredMatch, caller: Caller, wanted: int | None) -> int:
    """By default the caller's seat, or in a share the sharer's."""
    if wanted is None:
        seats = match.real.seats_of(match.real.sharer_of(match.id) or caller.id)
        if not seats:
            raise refusals.seat_needed()
        return seats[0]
    if wanted >= len(match.seats):
        raise refusals.no_such_seat(last=len(match.seats) - 1)
    return wanted


def _show(
    game: AnyGame, seat: int, voice: Voice, version: int, decision: Decision, judged: Judgement
) -> contract.Decision:
    played = [codes.code_of(command) for command in decision.played]
    return contract.Decision(
        version=version,
        codes=played,
        labels=_labels(game, decision.state, seat, played, voice),
        chance=judged.chance,
        best=judged.best,
        best_labels=_labels(game, decision.state, seat, judged.best, voice),
        best_chance=judged.best_chance,
        verdict=judged.verdict,
    )


def _labels(game: AnyGame, state: Any, seat: int, line: Iterable[str], voice: Voice) -> list[str]:
    """Each command is labelled in the state that those before it lead to."""
    labels = []
    for code in line:
        command = codes.parse(game, code)
        after, _ = game.apply(state, seat, command)
        labels.append(game.label(state, seat, command, voice))
        state = after
    return labels
