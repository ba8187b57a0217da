"""From the Redis formats 1 (release 0.1.0) and 2 (release 0.2.0) to format 3.

Each record changes in one checked commit, with any jobs that it needs. The work is done on plain JSON, so a
match of a game that is not installed is migrated too.

In the old formats, a match's settings were in the field `plan`. Its progress was split between `table`, an
array, and `extras`, an object that 0.1.0 neither wrote nor updated.
"""

import zlib
from dataclasses import dataclass
from typing import Any

import orjson
from pydantic_core import to_jsonable_python

from piggery_engine import snapshot
from piggery_engine.deal import draw_first_seat
from piggery_engine.registry import games
from piggery_service.common.clock import DAY, SECOND, Clock
from piggery_service.common.logs import log
from piggery_service.common.refusals import UnknownFormat
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.matches.jobs.schedule import SEARCHES, TIMERS
from piggery_service.matches.store.log import read_rows
from piggery_service.matches.store.packed import pack_lines, unpack_lines
from piggery_service.migrations.old_replicas import DUE, FIRST_START
from piggery_service.players.directory import list_player
from piggery_service.storage.client import Redis
from piggery_service.storage.job_queue import Job
from piggery_service.storage.keys import SHARDS, index, key, shard_of
from piggery_service.storage.outbox import OUTBOX, entry_for
from piggery_service.storage.scan import scan_members
from piggery_service.storage.transaction import Transaction

Json = dict[str, Any]

_OLD_FORMATS = (b"1", b"2")
_PACKED = ("plan", "table", "state", "extras")
# 0.2.0 set these flags once it had told the other features of a match's start or end.
_FLAGS = ("met", "announced", "counted")
_FIELDS = ("format", "commit", "packed", "offers", *_PACKED, *_FLAGS)
_COLUMNS = ("version", "status", "seats", "changed_at", "expires_at", "deadline", "rematch_id", "departed")


@dataclass
class ToFormat3:
    redis: Redis

    async def migrate_match(self, match_id: str) -> None:
        record = key("match", match_id)
        old = dict(zip(_FIELDS, await self.redis.call("HMGET", record, *_FIELDS), strict=True))
        if old["format"] not in _OLD_FORMATS:
            return
        work = Transaction(self.redis).expect(record, "format", old["format"].decode())
        try:
            fields = await self._converted(work, match_id, old)
            work.write("HDEL", record, "plan", "table", "extras", "offers", *_FLAGS)
        except (ValueError, TypeError, LookupError, zlib.error, UnknownFormat):
            # Its fields stay as they are. In the current format, the operator can at least delete it.
            log.warning("The match %s is damaged, and stays unreadable", match_id)
            fields = ()
        await work.write("HSET", record, "format", 3, *fields).commit(when_full=True)

    async def _converted(self, work: Transaction, match_id: str, old: Json) -> tuple[str | bytes, ...]:
        """The match's new fields, as names and values. Any jobs that it needs are added to `work`."""
        is_packed = old["packed"] and not old["table"]
        if old["packed"]:
            lines = zip(_PACKED, unpack_lines(old["packed"])[0], strict=True)
            old |= {name: line for name, line in lines if old[name] is None}
        plan = {"hints": True} | orjson.loads(old["plan"])
        progress = _progress(old, plan)
        if progress["status"] == "FINISHED":
            await self._complete_finished(work, match_id, old, plan, progress)
        if progress["status"] == "PLAYING" and any(seat[2] for seat in progress["seats"]):
            # 0.1.0 had no queue for bots that search. The job ends at once if no such bot is to move.
            _queue(work, SEARCHES.job(match_id))
        if progress["status"] == "WAITING" and plan["quick"] and plan["turn_seconds"] * SECOND < DAY:
            for player_id in _people(progress):
                await self._note_waiter(player_id, match_id)
        if old["state"] and not old["met"] and len(people := _people(progress)) > 1:
            _queue(work, _event(match_id, "opponents.add", players=people, at=plan["created_at"]))
        new = orjson.dumps(plan), orjson.dumps(progress), old["state"]
        if is_packed:
            return "packed", pack_lines(new)
        work.write("HDEL", key("match", match_id), "packed")
        return "settings", new[0], "progress", new[1], "state", new[2]

    async def _complete_finished(
        self, work: Transaction, match_id: str, old: Json, plan: Json, progress: Json
    ) -> None:
        """Do for a match that 0.1.0 finished what later releases do with its last move."""
        if progress.get("final_result"):
            return
        rows = await read_rows(self.redis, match_id, 0, progress["version"])
        ends = (orjson.loads(row.data)[0] for row in rows if b'["MatchFinished",' in row.data)
        finished_at = progress["finished_at"] = plan["created_at"] + next(
            ends, progress["changed_at"] - plan["created_at"]
        )
        _queue(work, _event(match_id, "matches.pack", match_id=match_id))
        first_start = await self.redis.call("GET", FIRST_START)
        if not first_start:
            # The operator's records are in order of their scores, which must differ within a shard.
            score = finished_at * 1000 + zlib.crc32(match_id.encode()) // SHARDS % 1000
            work.write("ZADD", index("finished", shard_of(match_id)), "NX", score, match_id)
        elif not old["announced"]:
            _queue(work, _event(match_id, "operator.list-record", match_id=match_id))
        if (game := games().get(plan["game"])) is None:
            return
        result = game.result(snapshot.load_state(game, old["state"]))
        progress["final_result"] = to_jsonable_python(result)
        # Stats began with 0.2.0, so they count only what finished after it had first run.
        is_owed = first_start and finished_at >= int(first_start) and not old["counted"]
        if is_owed and result and len(_people(progress)) > 1 and not plan["scripted"]:
            players = [seat[0] for seat in progress["seats"]]
            ranks = [one.rank for one in sorted(result.standings, key=lambda one: one.seat)]
            outcome = {
                "match_id": match_id,
                "game": game.id,
                "rated": False,
                "players": players,
                "ranks": ranks,
            }
            work.write("SET", key("uncounted", match_id), 1)
            _queue(work, _event(match_id, "ratings.count", **outcome))

    @retry_on_conflict
    async def _note_waiter(self, player_id: str, match_id: str) -> None:
        """Note a quick match's waiter as present, so that the upgrade doesn't cost them their seat."""
        record = key("player", player_id)
        exists, waits = await self.redis.call("HMGET", record, "format", "waits")
        if exists:
            match_ids = sorted({*orjson.loads(waits or b"[0,[]]")[1], match_id})
            work = Transaction(self.redis).expect(record, "waits", (waits or b"").decode())
            work.write("HSET", record, "waits", orjson.dumps((Clock().now(), match_ids)))
            if not await work.commit(when_full=True):
                raise Conflict

    async def migrate_player(self, player_id: str) -> None:
        """List the player for the operator's search. Format 2 only marked a ban, as `banned` does too."""
        record = key("player", player_id)
        flat = await self.redis.call("HGETALL", record)
        old = dict(zip(flat[::2], flat[1::2], strict=True))
        if old.get(b"format") not in _OLD_FORMATS:
            return
        work = Transaction(self.redis).expect_any(record, "format", ("1", "2"))
        # No earlier release noted when a player signed up, but the oldest token is often from then.
        times = [at for name, at in old.items() if name == b"used" or b"token:" in name]
        since = min((int(at) for at in times if at.isdigit()), default=0)
        list_player(work, player_id, old.get(b"name", b"").decode(errors="replace"), since)
        # This job takes the player off that list again once they have expired.
        expiry = _event(player_id, "players.expiry", player_id=player_id)
        left = await self.redis.call("PTTL", record)
        work.write("ZADD", expiry.key, "NX", Clock().now() + min(max(left, 0), DAY), expiry.entry)
        await work.write("HSET", record, "format", 3).commit(when_full=True)

    async def migrate_queues(self) -> None:
        """Move the queue `due` into `timers`, and drop the jobs with which 0.2.0 caught up on 0.1.0."""
        for shard in range(SHARDS):
            while rows := await self.redis.call("ZRANGE", DUE.key(shard), 0, 499, "WITHSCORES"):
                work = Transaction(self.redis).write("ZREM", DUE.key(shard), *rows[::2])
                for entry, score in zip(map(bytes.decode, rows[::2]), rows[1::2], strict=True):
                    # 0.1.0 queued deleted players there too. The expiry check sets off their erasure.
                    if (player_id := entry.removeprefix("deleted:")) != entry:
                        _queue(work, _event(player_id, "players.expiry", player_id=player_id))
                    elif entry != "marker":
                        work.write("ZADD", TIMERS.key(shard), "LT", int(float(score)), entry)
                await work.commit(when_full=True)
        async for entry in scan_members(self.redis, OUTBOX.key, "*catch-up {*"):
            owner = orjson.loads(entry.partition(" ")[2]).get("match_id", "service")
            await self.redis.call("ZREM", OUTBOX.job(owner).key, entry)
        # 0.1.0 deleted matches without taking them off the operator's list of records.
        async for match_id in scan_members(self.redis, lambda shard: index("finished", shard)):
            if not await self.redis.call("EXISTS", key("match", match_id)):
                await self.redis.call("ZREM", index("finished", shard_of(match_id)), match_id)
        await self.redis.call("DEL", FIRST_START)


def _progress(old: Json, plan: Json) -> Json:
    progress = dict(zip(_COLUMNS, orjson.loads(old["table"]), strict=True))
    extras: Json = orjson.loads(old["extras"] or "{}")
    if not extras:
        extras["first_seat_given"] = plan["first_seat"] != draw_first_seat(
            plan["seed"], len(progress["seats"])
        )
    if extras.pop("version", None) != progress["version"]:
        # 0.1.0 stored the newest version, so what the extras say about the turn is missing or out of date.
        extras |= {"turn_began": progress["changed_at"], "undo_seat": None, "undo_depth": 0}
    # Only 0.2.0 created matches that can be claimed, and it said so in the extras.
    if not extras.pop("claims", False):
        extras["claims"] = False
    return progress | extras | ({"rematch_offers": int(old["offers"])} if old["offers"] else {})


def _people(progress: Json) -> list[str]:
    return sorted({seat[0] for seat in progress["seats"] if seat[0]})


def _event(owner: str, handler: str, /, **fields: object) -> Job:
    return OUTBOX.job(owner, entry_for(handler, fields))


def _queue(work: Transaction, job: Job) -> None:
    """Make the job due at once."""
    work.write("ZADD", job.key, 0, job.entry)
