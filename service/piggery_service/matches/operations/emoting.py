"""Listing and sending emotes."""

from dataclasses import dataclass

from piggery_engine import Voice
from piggery_schema.contract import emotes as contract
from piggery_schema.contract.common import Page
from piggery_schema.contract.matches import Status
from piggery_service.common.paging import next_cursor
from piggery_service.common.refusals import bad_cursor, limited
from piggery_service.common.replies import Reply
from piggery_service.matches import events, refusals
from piggery_service.matches.access import actor, require_playing
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.checkpoints import Checkpoint
from piggery_service.matches.emotes import EMOTES
from piggery_service.matches.views.updates import Updates
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.storage.idempotency import KeyedRequest

# For each seat: in one turn, and after the end.
MOST_EMOTES = 3
# A running match takes no emotes from this version on. A record or an undo reads the whole log, which
# emotes in every turn could otherwise make many times longer than the longest game.
LAST_EMOTE_VERSION = 3000

_match_too_long = limited(
    "This match is too long for more emotes until it ends.", "這場對局太長了，結束之前不能再傳送表情。"
)


@dataclass
class Emoting:
    changes: MatchChanges
    updates: Updates
    limits: Limits

    async def emotes(self, caller: Caller, page: Page) -> contract.EmotePage:
        codes, voice = list(EMOTES), Voice(caller.language)
        if page.cursor:
            if page.cursor not in codes:
                raise bad_cursor()
            codes = codes[codes.index(page.cursor) + 1 :]
        items = [contract.Emote(code, EMOTES[code].emoji, voice(EMOTES[code].words)) for code in codes]
        return contract.EmotePage(items[: page.limit], next_cursor(codes, page))

    async def send(self, caller: Caller, asked: contract.SendEmote) -> Reply:
        code, checkpoint = asked.emote.strip().upper(), Checkpoint.parse(asked.checkpoint)
        if code not in EMOTES:
            raise refusals.unknown_emote(codes=", ".join(EMOTES))

        async def decide(attempt: Attempt) -> None:
            match = attempt.match
            seat = attempt.seat = actor(match, caller, asked.seat)
            attempt.stop_if_repeat()
            attempt.after = await self.updates.cursor(match, asked.after, checkpoint)
            if match.status is not Status.FINISHED:
                require_playing(match)
                if self.limits.on and match.version >= LAST_EMOTE_VERSION:
                    raise _match_too_long()
            if match.emotes.count(seat) >= MOST_EMOTES:
                raise refusals.too_many_emotes(most=MOST_EMOTES)
            match.emotes += (seat,)
            attempt.events.append(events.Emoted(seat, code))
            attempt.keeps_expiry = True

        request = KeyedRequest.of(caller.me.id, "emote", asked.idempotency_key, code, asked.seat)
        return await self.updates.reply(caller, await self.changes.change(asked.match_id, decide, request))
