"""Many tables play on while faults strike. Each match is held against what its clients were told."""

import asyncio
import random
from collections import Counter
from typing import NamedTuple

from piggery_engine import load_record
from piggery_service.ratings.store import COMPARISONS_PER_DAY
from tests.harness.phones import PATIENCE, Phone, Told
from tests.harness.players import pick


class Table(NamedTuple):
    settings: dict
    # Whoever else has a seat leaves it to the clock.
    playing: int
    # The host invites the guests and starts the match. It has no seed, so it counts for stats.
    invites: bool = False


TABLES = [
    Table({"game": "drecksau", "seats": 2, "rated": True}, 2, invites=True),
    Table({"game": "happy-pigs", "seats": 3, "bots": ["EASY"]}, 2),
    Table({"game": "drecksau", "seats": 3, "turnSeconds": 1, "bots": ["EASY"]}, 1),
    Table({"game": "drecksau", "seats": 2, "bots": ["HARD"]}, 1),
    Table({"game": "happy-pigs", "seats": 4}, 4, invites=True),
]


class Cursor:
    def __init__(self):
        self.at, self.checkpoint, self.events = 0, "", []

    def take(self, update):
        assert update["after"] == self.at
        self.at, self.checkpoint = update["cursor"], update["checkpoint"]
        self.events += [
            tuple(one[key] for key in ("version", "index", "type", "seat", "at")) for one in update["events"]
        ]


class Storm:
    """With `lossy`, Redis may lose writes. Each client is then told, or is on the history that stands."""

    def __init__(self, ports, *, keys=True, lossy=False):
        self._ports, self._keys, self._lossy = ports, keys, lossy
        self._calm = False
        self.seen = Counter()

    async def run(self, faults, *, tables, gap):
        """Strike with each fault in turn, `gap` moves apart; then let every match finish."""
        async with asyncio.TaskGroup() as tasks:
            for number in range(tables):
                tasks.create_task(self._table(number))
            await self.moves(gap)
            for fault in faults:
                due = self.seen["moves"] + gap
                async with asyncio.timeout(PATIENCE):
                    await fault()
                self.seen[f"fault: {fault.__name__}"] += 1
                self.seen["faults"] += 1
                if self.seen["faults"] % 25 == 0:
                    print(f"So far: {self.seen['faults']} faults, {self.seen['moves']} moves", flush=True)
                await self.moves(max(due, self.seen["moves"] + 10))
            self._calm = True

    async def moves(self, count):
        while self.seen["moves"] < count:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def _table(self, number):
        chance, table = random.Random(number), TABLES[number % len(TABLES)]
        people = range(table.settings["seats"] - len(table.settings.get("bots", ())))
        phones = [Phone(self._ports[:: (-1) ** (number + n)], self.seen, keys=self._keys) for n in people]
        try:
            for phone in phones:
                await phone.sign_up()
                await phone.ask("PATCH", "/v1/players/me/settings", {"openToInvitations": True})
            await (self._play_through_losses if self._lossy else self._play_matches)(phones, table, chance)
        finally:
            for phone in phones:
                phone.hang_up()

    async def _play_matches(self, phones, table, chance):
        made, wins = [], Counter()
        while not self._calm:
            made.append(match_id := await self._seat(phones, table, chance))
            cursors = [Cursor() for _ in range(table.playing + 1)]
            acknowledged = await self._play_match(phones, match_id, cursors, chance)
            record = load_record(answer := await phones[0].ask("GET", f"/v1/matches/{match_id}/record"))
            for seat, codes in enumerate(acknowledged):
                stored = [move.code for move in record.moves if (move.seat, move.by) == (seat, "PLAYER")]
                assert stored == codes, "the record differs from the acknowledged moves"
            await self._check_cursors(phones, match_id, cursors)
            self.seen.update(f"moves by {move.by.lower()}" for move in record.moves if move.by != "PLAYER")
            wins.update(answer["result"]["winners"])
        listed = await phones[0].ask("GET", "/v1/players/me/matches?limit=20")
        assert [match["id"] for match in listed["items"]] == made[::-1][:20], "not one match a create"
        for seat, phone in enumerate(phones if table.invites else ()):
            rated = made if table.settings.get("rated") else []
            await self._check_stats(phone, len(made), wins[seat], rated)

    async def _play_through_losses(self, phones, table, chance):
        followed = []
        while not self._calm:
            try:
                match_id = await self._seat(phones, table, chance)
                followed.append((match_id, cursors := [Cursor() for _ in range(table.playing + 1)]))
                await self._play_match(phones, match_id, cursors, chance)
            except* Told:
                self.seen["matches left after a loss"] += 1
                for phone in phones:
                    phone.hang_up()
        for match_id, cursors in followed:
            await self._check_cursors(phones, match_id, cursors)

    async def _seat(self, phones, table, chance):
        host, *guests = phones
        more = {"autoStart": False} if table.invites else {"seed": str(chance.random())}
        match = await host.must("POST", "/v1/matches", table.settings | more)
        path = f"/v1/matches/{match['id']}"
        for guest in guests:
            if table.invites:
                await host.must("POST", f"{path}/invitations", {"playerId": guest.id})
            await guest.must(
                "POST", f"{path}/join" if table.invites else f"/v1/invites/{match['inviteCode']}/join"
            )
        if table.invites:
            await host.must("POST", f"{path}/start")
        return match["id"]

    async def _play_match(self, phones, match_id, cursors, chance):
        """The moves that each seat was told had been made, and not undone."""
        async with asyncio.TaskGroup() as tasks:
            way = chance.choice([Phone.by_events, Phone.by_subscription])
            tasks.create_task(phones[0].follow(way, match_id, cursors[-1]))
            seats = [
                tasks.create_task(
                    self._play(phone, f"/v1/matches/{match_id}", cursor, random.Random(chance.random()))
                )
                for phone, cursor in zip(phones, cursors[:-1], strict=False)
            ]
        self.seen["matches"] += 1
        return [seat.result() for seat in seats]

    async def _play(self, phone, path, cursor, chance):
        """Nothing here would nudge a bot or a clock that is stuck."""
        made, emotes, match = [], 0, None
        while not (match and match["status"] == "FINISHED" and cursor.at == match["version"]):
            if match and match["legalCommands"]:
                route, asked = _choose(match, chance)
                update = await phone.ask("POST", f"{path}/{route}", asked | {"checkpoint": cursor.checkpoint})
                if "code" in update:
                    # The clock or another seat came first, or the turn's emotes are used up.
                    assert update["status"] in (409, 429) or self._lossy, update
                    match = None
                    continue
                self.seen[{"commands": "moves", "undo": "undos"}.get(route, route)] += 1
                made = [*made, asked["commands"][0]["code"]] if route == "commands" else made
                made = made[:-1] if route == "undo" else made
                emotes += route == "emotes"
            else:
                wait = 0 if match is None else 2 if self._lossy else 30
                update = await phone.must("GET", f"{path}/updates?checkpoint={cursor.checkpoint}&wait={wait}")
                if match and update["cursor"] == cursor.at:
                    # After a loss, the game may wait for a seat that saw it end.
                    assert self._lossy, f"stuck: {match}"
                    raise Told
            cursor.take(update)
            match = update["match"]
        assert emotes == sum(event[2:4] == ("EMOTED", match["you"]) for event in cursor.events) or self._lossy
        return made

    async def _check_cursors(self, phones, match_id, cursors):
        path = f"/v1/matches/{match_id}/updates"
        for phone, cursor in zip([*phones[: len(cursors) - 1], phones[0]], cursors, strict=True):
            if "code" in await phone.ask("GET", f"{path}?checkpoint={cursor.checkpoint}"):
                assert self._lossy, "a checkpoint was refused, though nothing was lost"
                self.seen["checkpoints refused"] += 1
                continue
            whole = Cursor()
            while whole.at < cursor.at:
                whole.take(await phone.must("GET", f"{path}?after={whole.at}"))
            stands = [event for event in whole.events if event[0] <= cursor.at]
            assert cursor.events == stands, (
                "a cursor missed or repeated an event, or followed another history"
            )
            self.seen["events followed"] += len(cursor.events)

    async def _check_stats(self, phone, played, won, rated):
        async def once(path, is_counted):
            async with asyncio.timeout(PATIENCE):
                while not is_counted(answer := await phone.must("GET", path)):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            return answer

        changes = []
        for match_id in rated:
            match = await once(
                f"/v1/matches/{match_id}",
                lambda one: (
                    one["seats"][0]["ratingChange"] is not None or one["unratedReason"] == "PAIR_LIMIT"
                ),
            )
            if not match["unratedReason"]:
                changes.append(match["seats"][match["you"]]["ratingChange"])
        assert len(changes) == min(len(rated), COMPARISONS_PER_DAY), "the limit for one pair was not kept"
        rating = 1000 + sum(changes)
        player = await once(
            f"/v1/players/{phone.id}", lambda one: one["stats"] and one["stats"][0]["played"] >= played
        )
        counted = [player["stats"][0][name] for name in ("played", "won", "ratedPlayed", "rating")]
        assert counted == [played, won, len(changes), rating if rated else None], "not counted exactly once"
        self.seen["results counted"] += played


def _choose(match, chance):
    """Mostly a move; now and then an undo or an emote."""
    draw = chance.random()
    if draw < 0.05 and match["canUndo"]:
        return "undo", {"expectedVersion": match["version"]}
    if draw > 0.98:
        return "emotes", {"emote": "OINK"}
    return "commands", {"commands": [{"code": pick(match, chance)["code"]}], "expectedTurn": match["turn"]}
