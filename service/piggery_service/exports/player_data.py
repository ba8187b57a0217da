"""A player's data, gathered from every feature. It never says who has blocked or reported them."""

from dataclasses import dataclass

from piggery_engine.text import Language
from piggery_schema.contract import matches as match_contract
from piggery_schema.contract.common import Page
from piggery_schema.contract.exports import PlayerData
from piggery_schema.contract.people import PlayerSettings
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.reads import Reads
from piggery_service.matches.views.match_view import show_match
from piggery_service.matches.views.screening import Screening
from piggery_service.players.caller import Caller
from piggery_service.players.friends.operations import Friends
from piggery_service.players.identities import Identities
from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.players.store import Player, PlayerStore
from piggery_service.ratings.reads import RatingReads
from piggery_service.reports.store import Reports


@dataclass
class Exports:
    players: PlayerStore
    ratings: RatingReads
    identities: Identities
    lists: PeopleLists
    reports: Reports
    reads: Reads
    friends: Friends
    screening: Screening

    async def my_data(self, caller: Caller, page: Page) -> PlayerData:
        return await self.of(caller.me, page, caller.language, is_own=True)

    async def of(self, player: Player, page: Page, language: Language, *, is_own: bool) -> PlayerData:
        """Unless the player asks for it themselves, a match that isn't over is shown as to a spectator."""

        async def show(match: StoredMatch) -> match_contract.Match:
            if is_own or match.status is match_contract.Status.FINISHED:
                return await self.screening.show(Caller(None, language, "", player=player), match)
            return show_match(match, None, language)

        wanted = match_contract.MyMatches(cursor=page.cursor, limit=page.limit)
        matches, cursor = await self.reads.matches_of(player.id, wanted)
        return PlayerData(
            profile=await self.ratings.profile(player),
            identities=[identity.shown() for identity in await self.identities.of(player)],
            settings=PlayerSettings(await self.players.is_open_to_invitations(player.id)),
            opponents=await self.lists.people(await self.lists.ids(PeopleList.OPPONENTS, player.id)),
            friend_code=await self.friends.codes.of(player.id),
            friends=await self.friends.of(player.id),
            blocks=await self.lists.people(await self.lists.ids(PeopleList.BLOCKS, player.id)),
            reports=await self.reports.made_by(player.id),
            matches=match_contract.MatchPage([await show(match) for match in matches], cursor),
        )
