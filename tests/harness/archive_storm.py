"""Tables pause between their turns, so that their matches keep leaving Redis and coming back amid faults.

The servers must archive a match after one second. Each table does one thing at a time, so it knows exactly
what its matches and lists must hold. Only a 503 is tried again, so a 404 or a short list fails the storm.
"""

import asyncio
import random
import time
from collections import Counter, deque
from dataclasses import dataclass, field

from piggery_engine import load_record
from tests.harness.phones import PATIENCE, Phone
from tests.harness.players import NEARLY_WON, pick
from tests.harness.storm import Cursor, Storm

OPERATOR_KEY = "storm" * 8
MATCHES_AT_A_TABLE = 6
_KINDS = [
    {"game": "drecksau", "seats": 2, "visibility": "PUBLIC"},
    {"game": "happy-pigs", "seats": 3, "hotSeat": True},
]


@dataclass
class Known:
    """What a table has been told of one match, and the steps that it has yet to take in it."""

    id: str
    settings: dict
    steps: deque
    status: str = "PLAYING"
    version: int = 0
    moves: list = field(default_factory=list)
    emotes: int = 0
    due: float = 0

    @property
    def path(self):
        return f"/v1/matches/{self.id}"

    def take(self, update):
        self.status, self.version = update["match"]["status"], update["match"]["version"]


class ArchiveStorm(Storm):
    def __init__(self, ports, is_in_redis):
        super().__init__(ports)
        self._is_in_redis = is_in_redis
        self._deleted = set()
        # One reader follows the operator's records by their cursor from start to end, as an export does.
        self._followed, self._resume, self._following = Counter(), "", asyncio.Lock()

    async def newcomer_plays(self):
        """A new player's match needs no database, so this must end even while that is down."""
        phone = await Phone(self._ports).sign_up()
        settings = {"game": "drecksau", "seats": 2, "hotSeat": True} | NEARLY_WON
        match = await phone.must("POST", "/v1/matches", settings)
        await phone.must("POST", f"/v1/matches/{match['id']}/commands", {"commands": [{"code": "MUD 0"}]})
        assert await _listed(phone, "/v1/players/me/matches?") == [match["id"]]
        phone.hang_up()

    async def _table(self, number):
        chance = random.Random(number)
        *phones, operator = (Phone(self._ports[:: (-1) ** (number + n)], self.seen) for n in range(3))
        operator.token, matches = OPERATOR_KEY, []
        try:
            for phone in phones:
                await phone.sign_up()
            while not self._calm:
                while len(matches) < MATCHES_AT_A_TABLE:
                    matches.append(await self._create(phones, chance))
                known = min(matches, key=lambda one: one.due)
                await asyncio.sleep(max(known.due - time.monotonic(), 0))
                step = known.steps.popleft()
                self.seen[f"{step} {'in Redis' if self._is_in_redis(known.id) else 'archived'}"] += 1
                if step == "delete":
                    await self._check_whole(phones, known)
                    await self._delete(phones, operator, known)
                    matches.remove(known)
                else:
                    await self._change(phones, known, step, chance)
                # Some steps come just as the match leaves Redis, and most soon after.
                known.due = time.monotonic() + chance.uniform(0.95, 1.5)
                await self._check_lists(phones, operator, matches, chance.randrange(5))
            for known in matches:
                await self._change(phones, known, "finish", chance)
                await self._check_whole(phones, known)
                await self._await_record(operator, known)
            for which in range(5):
                await self._check_lists(phones, operator, matches, which)
            for match_id in list(self._deleted)[number::4]:
                assert (await operator.ask("GET", f"/v1/operator/matches/{match_id}"))["code"] == "NOT_FOUND"
        finally:
            for phone in (*phones, operator):
                phone.hang_up()

    async def _create(self, phones, chance):
        settings = chance.choice(_KINDS)
        match = await phones[0].must("POST", "/v1/matches", settings)
        if "hotSeat" not in settings:
            match = await phones[1].must("POST", f"/v1/invites/{match['inviteCode']}/join")
        steps = ["play"] * chance.randrange(4)
        if chance.random() < 0.8:
            steps += ["finish"] + ["emote"] * chance.randrange(3)
        known = Known(match["id"], settings, deque([*steps, "delete"]), version=match["version"])
        known.due = time.monotonic() + chance.uniform(0, 1.5)
        return known

    async def _change(self, phones, known, step, chance):
        match = await phones[0].must("GET", known.path)
        assert (match["status"], match["version"]) == (known.status, known.version), "another version"
        if step == "emote":
            known.take(await phones[0].must("POST", f"{known.path}/emotes", {"emote": "OINK"}))
            known.emotes += 1
            return
        for _ in range(chance.randint(1, 6)):
            if known.status == "PLAYING":
                seat = match["toMove"][0]
                mover = phones[0 if "hotSeat" in known.settings else seat]
                match = match if match["you"] == seat else await mover.must("GET", known.path)
                code = pick(match, chance)["code"]
                asked = {"commands": [{"code": code}], "expectedTurn": match["turn"]}
                known.take(update := await mover.must("POST", f"{known.path}/commands", asked))
                known.moves.append(code)
                match = update["match"]
                self.seen["moves"] += 1
        while step == "finish" and known.status == "PLAYING":
            known.take(await phones[0].must("POST", f"{known.path}/resign"))
            known.moves.append("RESIGN")

    async def _check_whole(self, phones, known):
        cursor = Cursor()
        while cursor.at < known.version:
            cursor.take(await phones[0].must("GET", f"{known.path}/updates?after={cursor.at}"))
        assert cursor.at == known.version, "a change was stored twice"
        assert sum(event[2] == "EMOTED" for event in cursor.events) == known.emotes
        if known.status == "FINISHED":
            record = load_record(await phones[0].must("GET", f"{known.path}/record"))
            assert [move.code for move in record.moves] == known.moves, "not the acknowledged moves"
            self.seen["records verified"] += 1

    async def _delete(self, phones, operator, known):
        if known.status == "FINISHED":
            await self._await_record(operator, known)
        if "hotSeat" in known.settings:
            answer = await phones[0].ask("DELETE", known.path)
        else:
            answer = await operator.ask("DELETE", f"/v1/operator/matches/{known.id}")
        # A deletion whose answer was lost finds nothing when it is sent again.
        assert answer.get("code") in (None, "NOT_FOUND"), answer
        self._deleted.add(known.id)
        assert (await phones[0].ask("GET", known.path)).get("code") == "NOT_FOUND"

    async def _await_record(self, operator, known):
        """A match joins the operator's records a moment after its end."""
        async with asyncio.timeout(PATIENCE), self._following:
            while known.id not in self._followed:
                page = await operator.must("GET", f"/v1/operator/records?cursor={self._resume}")
                self._followed.update(one["matchId"] for one in page["items"])
                self._resume = page["resumeCursor"]
                assert max(self._followed.values(), default=1) == 1, "the cursor gave a record twice"
                await asyncio.sleep(0 if page["items"] else 0.05)

    async def _check_lists(self, phones, operator, matches, which):
        """Check one of five lists. Those that all tables share must hold this table's part."""
        shared = [one for one in matches if "hotSeat" not in one.settings]
        phone, path, wanted = [
            (phones[0], "/v1/players/me/matches?", matches),
            (phones[1], "/v1/players/me/matches?status=PLAYING&", _having("PLAYING", shared)),
            (phones[1], "/v1/matches?status=PLAYING&", _having("PLAYING", shared)),
            (phones[1], "/v1/matches?status=FINISHED&", _having("FINISHED", shared)),
            (operator, "/v1/operator/records?", [one for one in matches if one.id in self._followed]),
        ][which]
        deleted, wanted = set(self._deleted), [one.id for one in reversed(wanted)]
        listed = await _listed(phone, path)
        assert len(listed) == len({*listed}), f"{path} names a match twice"
        assert not deleted & {*listed}, f"{path} names a deleted match"
        if phone is operator:
            assert {*wanted} <= {*listed}, f"{path} is short"
        else:
            own = {one.id for one in matches}
            assert [one for one in listed if one in own or "/me/" in path] == wanted, f"{path} is wrong"
        self.seen["lists checked"] += 1


def _having(status, matches):
    return [one for one in matches if one.status == status]


async def _listed(phone, path):
    """The ids in a whole list. Its pages are small, so that matches move between the reads of them."""
    ids, cursor = [], ""
    while cursor is not None:
        page = await phone.must("GET", f"{path}limit=4&cursor={cursor}")
        ids += [one.get("id") or one["matchId"] for one in page["items"]]
        cursor = page["nextCursor"]
        assert len(page["items"]) == 4 or cursor is None or "/records" in path, f"{path} has a short page"
    return ids
