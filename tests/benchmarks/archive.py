"""What the archive costs, and whether that grows with it. docs/performance.md has the method."""

import asyncio
import random
import time
from contextlib import ExitStack, closing
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from sqlalchemy import Column, Integer, MetaData, String, Table, func, insert, literal, select

from piggery_service.archive import tables
from piggery_service.archive.engine import open_engine
from piggery_service.common.paging import id_at, position, time_at
from piggery_service.matches.store.codec import MATCH
from piggery_service.storage.keys import digest, shard_of
from tests.benchmarks import scripts
from tests.benchmarks.history import SEATS, bytes_in_all_keys, play_at_random
from tests.benchmarks.load import Meter, Rig, cpu_seconds, empty_redis, ratio, seat
from tests.benchmarks.tables import Rest
from tests.harness.in_process import Worker
from tests.harness.players import Client, finished
from tests.harness.postgres import Postgres

SIZES = (10_000, 100_000)
SAMPLES = {"drecksau": 50, "happy-pigs": 10}
_WEEK = 7 * 86_400
# Each row names a real match, and the names under which a copy of it is stored.
_COPIES = Table(
    "copies",
    MetaData(),
    *(Column(name, String) for name in ("old_id", "old_key", "old_digest", "id", "sort_key", "digest")),
    Column("shard", Integer),
    prefixes=["TEMPORARY"],
)


class Site(ExitStack):
    """A worker in this process, whose archive holds a sample of real matches by four players."""

    def __init__(self, game, postgres):
        super().__init__()
        self._postgres, self._chance = postgres, random.Random(0)
        folder = self.enter_context(TemporaryDirectory())
        url = postgres.new_database() if postgres else f"sqlite:///{folder}/archive.sqlite3"
        self._redis = self.enter_context(empty_redis())
        self._worker = worker = self.enter_context(Worker(self._redis, database_url=url))
        worker.run(worker.service.archiving.start())
        worker.service.ids.draw = lambda _, count: self._chance.randbytes(count)
        self._players = Client(worker).crowd(SEATS)
        for _ in range(SAMPLES[game]):
            play_at_random(worker, self._players, game, self._chance)
        self._archive_all()
        self._engine = open_engine(url, 600)
        self.callback(self._engine.dispose)

    def _archive_all(self):
        for seconds in (20, _WEEK):
            self._worker.work(after_seconds=seconds)

    def grow_to(self, size):
        """Copy the sample's rows under random ids, and return the database's bytes for each match."""
        with closing(self._engine.connect()) as sql:
            sample = sql.scalars(select(tables.matches.c.sort_key)).all()
            copies = [self._copy_of(sample[number % len(sample)]) for number in range(size - len(sample))]
            _COPIES.create(sql)
            sql.execute(insert(_COPIES), copies)
            new = _COPIES.c
            # A copy counts as archived long ago, as nearly all matches of a real archive were.
            renamed = {"id": new.id, "sort_key": new.sort_key, "shard": new.shard, "copied_at": literal(0)}
            for table, column, old, changed in (
                (tables.matches, "id", new.old_id, renamed),
                (tables.seats, "match_id", new.old_id, {"match_id": new.id}),
                (tables.parts, "match_id", new.old_id, {"match_id": new.id}),
                (tables.listings, "sort_key", new.old_key, {"sort_key": new.sort_key}),
                (tables.heads, "digest", new.old_digest, {"digest": new.digest}),
            ):
                rows = select(*(changed.get(one.name, one) for one in table.c)).select_from(
                    _COPIES.outerjoin(table, table.c[column] == old)
                )
                sql.execute(insert(table).from_select(table.c.keys(), rows))
            _COPIES.drop(sql)
            if self._postgres:
                sql.exec_driver_sql("ANALYZE")
            sql.commit()
            self._keys = [one["sort_key"] for one in copies]
            assert sql.scalar(select(func.count()).select_from(tables.matches)) == size
            if self._postgres:
                sizes = (func.pg_total_relation_size(name) for name in tables.metadata.tables)
                return sum(sql.execute(select(*sizes)).one()) / size
            pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return sql.exec_driver_sql(pages).scalar() / size

    def _copy_of(self, key):
        old, new = id_at(key), self._chance.randbytes(len(id_at(key)) // 2).hex()
        names = {"id": new, "sort_key": position(time_at(key), new), "digest": digest(new)}
        return {"old_id": old, "old_key": key, "old_digest": digest(old), "shard": shard_of(new), **names}

    def redis_bytes(self, count=200):
        """What Redis keeps for each further match, once the keys that a shard has only one of are there."""
        used = []
        for _ in range(2):
            for _ in range(count):
                finished(self._players[:2])
            self._archive_all()
            used.append(bytes_in_all_keys(self._redis))
        return (used[1] - used[0]) / count

    def page(self):
        page = self._players[0].myMatches(limit=20, cursor=self._chance.choice(self._keys))
        assert len(page["items"]) == 20 or page["nextCursor"] is None

    def opening(self):
        assert self._players[0].match(id=id_at(self._chance.choice(self._keys)))["status"] == "FINISHED"

    def cost(self, action, times):
        """The milliseconds of CPU that the service, Redis and the database together spend on an action."""
        pids = [self._redis.process.pid]
        if self._postgres:
            family = psutil.Process(self._postgres.process.pid).children()
            pids += [one.pid for one in family if "piggery archive" in " ".join(one.cmdline())]
        began = time.process_time() + cpu_seconds(*pids)
        for _ in range(times):
            action(self)
        return 1000 * (time.process_time() + cpu_seconds(*pids) - began) / times


def _growth(given, postgres):
    with Site("happy-pigs", postgres) as site:
        print(f"Happy Pigs at {SIZES[0]:,}: {site.grow_to(SIZES[0]):,.0f} bytes in the archive", flush=True)
    with Site("drecksau", postgres) as small, Site("drecksau", postgres) as large:
        for site, size in zip((small, large), SIZES, strict=True):
            print(f"Drecksau at {size:,}: {site.grow_to(size):,.0f} bytes in the archive", end=", ")
            print(f"and {site.redis_bytes():.1f} in Redis", flush=True)
        for action, times in (Site.page, 20), (Site.opening, 200):
            turns = [[site.cost(action, times) for site in (small, large)] for _ in range(given.turns)]
            few, many = zip(*turns, strict=True)
            print(f"{action.__name__}: {median(few):.2f} and {median(many):.2f} ms; {ratio(many, few)}")


async def _moves(given, url):
    with Rig() as plain, Rig(database_url=url) as archiving:
        async with plain.tables(Rest) as these, archiving.tables(Rest) as those:
            loads = ((plain, these), (archiving, those))
            turns = [
                [(await rig.measure(playing, scripts.drecksau, given.seconds)).cpu for rig, playing in loads]
                for _ in range(given.turns)
            ]
    without, with_one = zip(*turns, strict=True)
    print(f"A move: {median(without):.0f} µs, and with an archive {ratio(with_one, without)}", flush=True)


async def _whole_matches(given, url):
    """A turn lasts until its matches have left Redis, and both servers' CPU is counted for all of it."""
    with Rig() as plain, Rig(database_url=url, archive_after_seconds=5) as archiving:
        async with plain.tables(Rest) as these, archiving.tables(Rest) as those:
            rigs, turns = (plain, archiving), []
            for _ in range(given.turns):
                began = [cpu_seconds(rig.process.pid) for rig in rigs]
                for rig, playing in zip(rigs, (these, those), strict=True):
                    await seat(playing, scripts.drecksau)
                    await Meter(rig).play(playing)
                keys = [MATCH.key(table.id).name for table in those]
                async with asyncio.timeout(60):
                    while archiving.redis.client.exists(*keys):  # noqa: ASYNC110
                        await asyncio.sleep(0.1)
                turns.append([cpu_seconds(rig.process.pid) - at for rig, at in zip(rigs, began, strict=True)])
    without, with_one = zip(*turns, strict=True)
    print(f"A match from seating to leaving Redis, with an archive: {ratio(with_one, without)}", flush=True)


async def archive(given):
    await asyncio.to_thread(_growth, given, None)
    for measure in _moves, _whole_matches:
        with TemporaryDirectory() as folder:
            await measure(given, f"sqlite:///{folder}/archive.sqlite3")


async def archive_on_postgres(given):
    with Postgres() as postgres:
        await asyncio.to_thread(_growth, given, postgres)
        for measure in _moves, _whole_matches:
            await measure(given, postgres.new_database())
