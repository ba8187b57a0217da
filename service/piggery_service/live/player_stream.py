"""A player's own stream. It follows each of their matches, so a move needs no write for each player."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field, fields
from functools import partial

from piggery_schema.contract.common import Nothing
from piggery_schema.contract.friends import Friend, FriendStatus
from piggery_schema.contract.home import MyMatchUpdate
from piggery_schema.contract.matches import Match
from piggery_service.archive.database import ArchiveUnavailable
from piggery_service.common.paging import id_at
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.live.loaded_change import LoadedChange
from piggery_service.live.reader import Reader
from piggery_service.live.readers import Readers
from piggery_service.lobby.invitations import Invitations
from piggery_service.matches.access import viewer
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.views.match_view import show_match
from piggery_service.matches.views.screening import Screening
from piggery_service.players.authentication import Authenticator
from piggery_service.players.caller import Caller
from piggery_service.players.channels import home_channel
from piggery_service.players.friends.operations import Friends
from piggery_service.players.limits import Limits


@dataclass(slots=True)
class _Seen:
    """What a stream last saw of one match. It keeps no match, so that an idle stream stays small."""

    # The commit id is "" if there was no such match, and None if the match has yet to be loaded.
    commit: str | None = None
    version: int = 0
    is_invited: bool = False
    is_shown: bool = False


@dataclass(slots=True)
class _SeenPeople:
    """The friend requests and the friends that a stream last saw."""

    requests: list[Friend] = field(default_factory=list)
    friend_ids: set[str] = field(default_factory=set)


# Both go by the matches' sort keys.
_SeenMatches = dict[str, _Seen]
_Changed = dict[str, StoredMatch | None]


@dataclass
class PlayerStream:
    matches: MatchRepository
    readers: Readers
    player_matches: PlayerMatches
    invitations: Invitations
    authenticator: Authenticator
    screening: Screening
    limits: Limits
    friends: Friends

    async def follow(self, caller: Caller, _: Nothing) -> AsyncGenerator[SharedAnswer, None]:
        seen: _SeenMatches = {}
        people = _SeenPeople()
        with self.limits.stream(caller), self.readers.open(caller, home_channel(caller.me.id)) as reader:
            yield SharedAnswer(await self._update(reader, seen, people, is_first=True))
            next_message = partial(self._next_message, reader, seen, people)
            while message := await self.readers.next_answer(reader, next_message):
                yield message
                # An idle stream must not keep its last message in memory.
                del message

    async def _next_message(
        self, reader: Reader, seen: _SeenMatches, people: _SeenPeople, changes: list[LoadedChange]
    ) -> SharedAnswer | None:
        caller = reader.caller
        if changes and all(_simply_goes_on(change.match, seen, caller.me.id) for change in changes):
            latest: _Changed = {one.match.sort_key: one.match for one in changes}
            message = SharedAnswer(await self._message(caller, seen, latest))
            if len(changes) == 1:
                return changes[0].player_messages.setdefault((caller.me.id, caller.language), message)
            return message
        update = await self._update(reader, seen, people)
        await self.authenticator.authenticate(caller)
        return SharedAnswer(update) if any(getattr(update, one.name) for one in fields(update)) else None

    async def _update(
        self, reader: Reader, seen: _SeenMatches, people: _SeenPeople, is_first: bool = False
    ) -> MyMatchUpdate:
        """Read what has changed since `seen` and `people`, and bring both up to date."""
        me = reader.caller.me.id
        present = await self.friends.of(me, FriendStatus.RECEIVED)
        friend_ids = await self.friends.friendships.friend_ids(me)
        new_ids = set() if is_first else friend_ids - people.friend_ids
        friends = await self.friends.of(me, FriendStatus.FRIEND) if new_ids else []
        update = await self._message(
            reader.caller, seen, await self._reload(reader, seen, is_first), is_first
        )
        known, senders = set(people.requests), {one.id for one in present}
        update.friend_requests = [one for one in present if one not in known]
        update.removed_friend_requests = [
            one.id for one in people.requests if one.id and one.id not in senders
        ]
        update.new_friends = [one for one in friends if one.id in new_ids]
        people.requests, people.friend_ids = present, friend_ids
        return update

    async def _message(
        self, caller: Caller, seen: _SeenMatches, changed: _Changed, is_first: bool = False
    ) -> MyMatchUpdate:
        # Blocks are read before `seen` changes, so that an outage here loses no message.
        found = {sort_key: match for sort_key, match in changed.items() if match}
        screens = {sort_key: await self.screening.screen(caller, match) for sort_key, match in found.items()}

        def show(match: StoredMatch) -> Match:
            return show_match(match, viewer(match, caller), caller.language, screens[match.sort_key])

        matches, invitations, removed = _sort_out(caller.me.id, seen, changed, is_first)
        return MyMatchUpdate([*map(show, matches)], [*map(show, invitations)], removed)

    async def _reload(self, reader: Reader, seen: _SeenMatches, is_first: bool = False) -> _Changed:
        """Follow what the player's lists name and what the client still shows, and load what has changed."""
        player_id = reader.caller.me.id
        # A match is in Redis when it is joined, so only the first message needs the archive's list.
        joined = set(await self.player_matches.sort_keys(player_id, only_open=True, archived_too=is_first))
        invited = {match.sort_key for match in await self.invitations.open_for(player_id)}
        for sort_key in joined | invited | set(seen):
            one = seen.setdefault(sort_key, _Seen())
            if one.is_invited != (sort_key in invited):
                # A block can hide an invitation, or show it again, with no change to its match.
                one.is_invited, one.commit = sort_key in invited, None
            if not (one.is_shown or one.is_invited or sort_key in joined):
                del seen[sort_key]
        self.readers.follow(reader, set(map(id_at, seen)))
        loaded = [sort_key for sort_key, one in seen.items() if one.commit is not None]
        commits = await asyncio.gather(*(self.matches.commit_id(id_at(sort_key)) for sort_key in loaded))
        current = dict(zip(loaded, commits, strict=True))
        changed = [sort_key for sort_key, one in seen.items() if one.commit != current.get(sort_key, "")]
        load = partial(self.player_matches.load, player_id, changed, only_open=True)
        try:
            found = await load()
        except ArchiveUnavailable:
            if is_first:
                raise
            # The matches in Redis go on being followed. The others are looked at again at the next check.
            changed = [*(found := await load(archived_too=False))]
        # An archived match has no commit id in Redis, so it is loaded to see whether it has changed.
        same = {sort_key for sort_key, match in found.items() if match.commit == seen[sort_key].commit}
        return {sort_key: found.get(sort_key) for sort_key in changed if sort_key not in same}


def _simply_goes_on(match: StoredMatch, seen: _SeenMatches, player_id: str) -> bool:
    """True if this is a later version of a match in which the player still plays, so no list changes."""
    one = seen.get(match.sort_key)
    is_later = one is not None and one.version < match.version
    return is_later and bool(match.seats_of(player_id)) and match.is_open_for(player_id)


def _sort_out(
    player_id: str, seen: _SeenMatches, changed: _Changed, is_first: bool
) -> tuple[list[StoredMatch], list[StoredMatch], list[str]]:
    """A message's matches, invitations and removed ids, newest first. `seen` notes what it shows."""
    matches, invitations, removed = [], [], []
    for sort_key in sorted(changed, reverse=True):
        one, match = seen[sort_key], changed[sort_key]
        one.commit, one.version = (match.commit, match.version) if match else ("", 0)
        is_over = match is not None and not match.is_open_for(player_id)
        was_shown, one.is_shown = one.is_shown, True
        if match and match.seats_of(player_id) and not (is_over and is_first):
            matches.append(match)
        elif match and one.is_invited and match.is_invited(player_id):
            invitations.append(match)
        else:
            one.is_shown = False
            if was_shown:
                removed.append(id_at(sort_key))
        # A rated match is followed past its end, until the version that says how it counted.
        if is_over and not (match and match.awaits_rating and one.is_shown):
            del seen[sort_key]
    return matches, invitations, removed
