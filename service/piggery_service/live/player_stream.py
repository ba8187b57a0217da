"""A player's stream. It listens to each of their matches, so a move needs no write for each player."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import closing
from dataclasses import dataclass

from piggery_schema.contract import matches as contract
from piggery_schema.contract.common import Nothing
from piggery_schema.contract.home import MyMatchUpdate
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import Unavailable
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.live.readers import Readers
from piggery_service.live.watch_list import Watch, WatchList
from piggery_service.lobby.invitations import Invitations
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.views.showing import show_to
from piggery_service.players.authentication import Authenticator
from piggery_service.players.caller import Caller
from piggery_service.players.channels import home_channel
from piggery_service.players.limits import Limits
from piggery_service.storage.client import Redis
from piggery_service.storage.pubsub import PubSub

_RETRY_SECONDS = 0.5


@dataclass
class PlayerStream:
    redis: Redis
    pubsub: PubSub
    readers: Readers
    player_matches: PlayerMatches
    invitations: Invitations
    authenticator: Authenticator
    limits: Limits

    async def follow(self, caller: Caller, _: Nothing) -> AsyncGenerator[SharedAnswer, None]:
        with (
            self.limits.stream(caller),
            self.readers.waiter(home_channel(caller.me.id), caller.me) as waiter,
            closing(WatchList(self.pubsub, caller.me.id, waiter.wake)) as watching,
        ):
            yield SharedAnswer(await self._news(caller, watching, is_first=True))
            while not self.readers.closing:
                await waiter.wait()
                # If no match woke it, this is the regular check of everything, in case a message was lost.
                watching.lists_changed |= not watching.heard
                try:
                    await self.authenticator.authenticate(caller)
                    news = await self._news(caller, watching, is_first=False)
                except Unavailable:
                    await asyncio.sleep(_RETRY_SECONDS)
                    watching.lists_changed = True
                    waiter.wake()
                    continue
                if news.matches or news.invitations or news.removed:
                    yield SharedAnswer(news)
                # An idle stream must not keep the matches of its last message in memory.
                del news

    async def _news(self, caller: Caller, watching: WatchList, is_first: bool) -> MyMatchUpdate:
        player = caller.me.id
        if watching.lists_changed:
            watching.lists_changed = False
            joined = await self.player_matches.sort_keys(player, only_open=True, count=-1)
            watching.set_lists(
                set(joined), {match.sort_key for match in await self.invitations.open_for(player)}
            )
        changed = await self._changed(watching)
        found = await self.player_matches.load(player, changed, only_open=True)

        matches: list[contract.Match] = []
        invitations: list[contract.Match] = []
        removed = []
        for sort_key in changed:
            watch, match = watching.watches[sort_key], found.get(sort_key)
            is_over = match is not None and not match.is_open_for(player)
            was_shown, watch.shown, watch.commit = watch.shown, True, match.commit if match else ""
            if match and match.seats_of(player) and not (is_over and is_first):
                matches.append(show_to(caller, match))
            elif match and sort_key in watching.invited and match.is_invited(player):
                invitations.append(show_to(caller, match))
            else:
                watch.shown = False
                removed += [id_at(sort_key)] if was_shown else []
            if is_over:
                watching.drop(sort_key)
        return MyMatchUpdate(matches, invitations, removed)

    async def _changed(self, watching: WatchList) -> list[str]:
        """The places of the matches that have a commit which the stream has not seen, newest first."""
        watching.heard = False
        changed, to_check = [], dict[str, Watch]()
        for sort_key, watch in watching.watches.items():
            if watch.commit is None:
                changed.append(sort_key)
            elif watch.may_have_changed:
                to_check[sort_key] = watch
            watch.may_have_changed = False
        commits = await asyncio.gather(
            *(self.redis.call("HGET", MATCH.key(id_at(p)), "commit") for p in to_check)
        )
        for (sort_key, watch), commit in zip(to_check.items(), commits, strict=True):
            if (commit or b"").decode() != watch.commit:
                changed.append(sort_key)
        return sorted(changed, reverse=True)
