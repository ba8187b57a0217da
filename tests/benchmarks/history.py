"""What history costs: `python -m tests.benchmarks.history [MEASURE...]`. docs/history.md has the figures.

A worker runs in this process against a real Redis, with no HTTP, and times are the CPU of both together.

sizes: The mean MEMORY USAGE of 100 Drecksau and 20 Happy Pigs matches, in which four people move at random.
frames: Pages of the longest matches, read with empty caches from just before a keyframe, where there is
    most to replay. Each page's time is the median of three tries.
leaderboard: The median of seven runs of 100 pages of 20 players. The two sizes take turns.
bots: Each level's mean rating, after three bots of each level have met at randomly drawn tables.
"""

import gc
import random
import sys
import time
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import orjson

from piggery_engine import Level, new_game
from piggery_engine.drecksau.commands import Discard
from piggery_engine.records import Mover
from piggery_service.matches.draft import Draft
from piggery_service.matches.events import Emoted
from piggery_service.matches.jobs.packing import PackingDue
from piggery_service.matches.repository import KEYFRAME_INTERVAL
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.log import log_key
from piggery_service.players.store import PLAYER
from piggery_service.ratings.skill import Finish, Skill, after_match
from piggery_service.ratings.store import leaderboard_key, position, ratings_key
from tests.harness.in_process import Worker
from tests.harness.players import Client, play_on, seat
from tests.harness.processes import RedisServer

SEATS = 4


class Size(NamedTuple):
    """Mean bytes for a match."""

    own_keys: float
    before_packing: float
    after_packing: float


def _bytes_in(redis, *names):
    return sum(redis.client.memory_usage(name, samples=0) for name in names)


def bytes_in_all_keys(redis):
    """But for idempotency keys, which expire after a day."""
    return _bytes_in(redis, *(name for name in redis.client.scan_iter() if b":ticket:" not in name))


def play_at_random(worker, players, game, chance):
    """Uniformly random moves, each after half a second to 15 seconds."""
    match = seat(players, game, idempotencyKey=chance.randbytes(8).hex())
    while match["status"] == "PLAYING":
        mover = players[match["toMove"][0]]
        if match["you"] != match["toMove"][0]:
            match = mover.match(id=match["id"])
        worker.clock.time += chance.randrange(500, 15_000)
        match = mover.send(match, chance.choice(match["legalCommands"])["code"])["match"]
    return match["id"]


def packed_size(redis, game, matches, warm_up=0):
    """The warm-up makes the keys that a shard or a player has only one of, so that they aren't counted."""
    # A busy service's sorted sets are too large for Redis's compact encoding.
    redis.client.config_set("zset-max-listpack-entries", 0)
    with Worker(redis) as worker:
        chance = random.Random(0)
        worker.service.ids.draw = lambda _, count: chance.randbytes(count)
        players, unpacked, packed = Client(worker).crowd(SEATS), 0, 0
        for _ in range(warm_up):
            players[0].resign(matchId=seat(players[:2])["id"])
        worker.work(after_seconds=20)
        before = bytes_in_all_keys(redis)
        for _ in range(matches):
            match_id = play_at_random(worker, players, game, chance)
            unpacked += _bytes_in(redis, MATCH.key(match_id).name, log_key(match_id).name)
            worker.work(after_seconds=20)
            packed += _bytes_in(redis, MATCH.key(match_id).name)
        return Size(packed / matches, unpacked / matches, (bytes_in_all_keys(redis) - before) / matches)


def sizes(redis):
    for game, matches in (("drecksau", 100), ("happy-pigs", 20)):
        redis.client.flushall()
        size = packed_size(redis, game, matches, warm_up=200)
        print(
            f"{game}, {matches} matches: {size.before_packing:,.0f} bytes as it ends, {size.own_keys:,.0f} "
            f"packed, and {size.after_packing:,.0f} with every index"
        )


def _cpu(redis):
    """Milliseconds that this process and Redis have used."""
    used = redis.client.info("cpu")
    return 1000 * time.process_time(), 1000 * (used["used_cpu_sys"] + used["used_cpu_user"])


def _cost(redis, action, times=1):
    before = _cpu(redis)
    for _ in range(times):
        action()
    return [(end - start) / times for start, end in zip(before, _cpu(redis), strict=True)]


def _longest_drecksau(worker, emotes):
    """Everybody discards until the turn limit. The versions are stored directly, which is quicker."""
    players, changes = Client(worker).crowd(SEATS), worker.service.changes
    match_id = seat(players, seed="long")["id"]

    async def play():
        match = await worker.service.matches.load(match_id)
        while match.to_move:
            for sender in [*range(SEATS)] * emotes:
                draft = Draft(match, worker.clock.now())
                draft.events.append(Emoted(sender, "HELLO"))
                match = await changes.store(draft)
            draft, mover = Draft(match, worker.clock.now()), match.to_move[0]
            legal = match.settings.game.legal_commands(match.state, mover)
            draft.play(mover, next(one for one in legal if isinstance(one, Discard)), Mover.PLAYER)
            match = await changes.store(draft)

    worker.run(play())
    return players[0], players[0].match(id=match_id)


def _happy_pigs_with_undos(worker):
    """One person plays five bots, ends no turn early, and takes back every move when the last round comes."""
    ada, chance = Client(worker).sign_up(), random.Random(0)
    match = seat([ada], "happy-pigs", bots=["NORMAL"] * 5, seed="long")
    while worker.work() or (match := ada.match(id=match["id"]))["status"] == "PLAYING":
        if match["state"]["happyPigs"]["round"] == 16 and match["canUndo"]:
            while ada.match(id=match["id"])["canUndo"]:
                ada.undo(matchId=match["id"])
        else:
            legal = [one["code"] for one in match["legalCommands"]]
            ada.send(match, chance.choice([code for code in legal if code != "END_TURN"] or legal))
    return ada, match


def largest(redis):
    with Worker(redis) as worker:
        _, match = _longest_drecksau(worker, emotes=3)
        names = MATCH.key(match["id"]).name, log_key(match["id"]).name
        running = _bytes_in(redis, *names)
        worker.work(after_seconds=20)
        print(f"The longest match: {running:,} bytes as it ends, and {_bytes_in(redis, names[0]):,} packed")


def hoarding(redis):
    """What a player who wants to fill Redis gets out of a match, a move and a change in the lobby."""
    chance = random.Random(0)
    noise = "".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(1024))

    def size(match):
        return _bytes_in(redis, *redis.client.scan_iter(f"*{match['id']}"))

    with Worker(redis) as worker:
        ada = Client(worker).sign_up()
        match = ada.createMatch(game="happy-pigs", seats=6, bots=["EASY"] * 5, seed=noise, name=noise[:100])
        ada.resign(matchId=match["id"])
        for _ in range(3):
            worker.work(after_seconds=11)
        print(f"A game that bots finish, with the longest seed and title: {size(match):,} bytes packed")

        match = play_on([ada], ada.createMatch(game="happy-pigs", seats=6, hotSeat=True, seed="0"), moves=60)
        before, undos = size(match), 0
        while undos < 200:
            code = ada.match(id=match["id"])["legalCommands"][0]["code"]
            if ada.send(match, code)["match"]["canUndo"]:
                ada.undo(matchId=match["id"])
                undos += 1
        print(f"Moves and undos by turns: {(size(match) - before) / 400:.0f} bytes each")

        before = size(match := ada.createMatch(game="drecksau", seats=4))
        for _ in range(100):
            ada.addBot(matchId=match["id"], level="EASY")
            ada.clearSeat(matchId=match["id"], seat=3)
        print(f"Changes to a waiting match: {(size(match) - before) / 200:.0f} bytes each")


def frames(redis):
    with Worker(redis) as worker:
        report = partial(_report_frames, redis, worker)
        report("Happy Pigs with undos", *_happy_pigs_with_undos(worker))
        viewer, match = _longest_drecksau(worker, emotes=0)
        snapshot = MATCH.key(match["id"]).name
        redis.client.hdel(snapshot, *(name for name in redis.client.hkeys(snapshot) if b"keyframe" in name))
        report("Drecksau without keyframes", viewer, match)
        report("Drecksau with every emote allowed", *_longest_drecksau(worker, emotes=3))


def _lru_caches():
    modules = (module for name, module in sys.modules.items() if name.startswith("piggery_"))
    return [one for module in modules for one in vars(module).values() if hasattr(one, "cache_info")]


def _report_frames(redis, worker, name, viewer, match):
    # Caches without a bound hold what is worked out once for a type, and not for a match.
    caches = [one for one in _lru_caches() if one.cache_info().maxsize]
    # The garbage collector is set as in a server.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)

    def cost(after):
        worker.service.matches.forget_all()
        for cache in caches:
            cache.cache_clear()
        page = worker.answer("frames", viewer.headers, matchId=match["id"], after=after)
        return sum(_cost(redis, lambda: worker.run(page)))

    # A page that begins just before a keyframe has the most to replay.
    last = match["version"] - 100
    afters = [*range(KEYFRAME_INTERVAL - 1, last, KEYFRAME_INTERVAL)[-12:], last]
    costs = [median(cost(after) for _ in range(3)) for after in afters]
    is_packed = redis.client.hexists(MATCH.key(match["id"]).name, "packed")
    print(
        f"{name}, {match['version']:,} versions, {'packed' if is_packed else 'not packed'}: "
        f"a median of {median(costs):.0f} ms, and at most {max(costs):.0f} ms"
    )
    if not is_packed:
        worker.run(worker.service.packing.pack(PackingDue(match["id"])))
        _report_frames(redis, worker, name, viewer, match)


def _add_rated_players(redis, count):
    chance, lot = random.Random(count), redis.client.pipeline(transaction=False)
    skills = {chance.randbytes(10).hex(): Skill(chance.gauss(1000, 200), 100, 20) for _ in range(count)}
    for player in skills:
        lot.hset(PLAYER.key(player).name, mapping={"format": 1, "name": "Farmer", "used": 0, "subject": ""})
    lot.hset(ratings_key("drecksau").name, mapping={one: orjson.dumps([*skills[one]]) for one in skills})
    lot.zadd(leaderboard_key("drecksau").name, {position(*item): 0 for item in skills.items()})
    lot.execute()
    return list(skills)


def leaderboard(redis):
    with (
        TemporaryDirectory() as folder,
        RedisServer(Path(folder)) as large,
        Worker(redis) as few,
        Worker(large) as many,
    ):
        rigs = (
            (redis, few, _add_rated_players(redis, 1000)),
            (large, many, _add_rated_players(large, 100_000)),
        )
        for name, centred in (("The first page", False), ("A page around a player", True)):
            runs = [[_page_cost(*rig, centred) for rig in rigs] for _ in range(7)]
            small, big = (median(sum(run[which]) for run in runs) for which in (0, 1))
            in_redis = median(run[1][1] / run[0][1] for run in runs)
            print(
                f"{name}: {small:.2f} ms with 1,000 players and {big:.2f} ms with 100,000, "
                f"or {big / small:.2f}×; Redis's share alone is {in_redis:.2f}×"
            )


def _page_cost(redis, worker, ids, centred):
    def page():
        Client(worker).leaderboard(game="drecksau", around=random.choice(ids) if centred else None)

    return _cost(redis, page, times=100)


def rate_bots(game, seats, matches):
    """Each level's mean rating. Three bots of each level meet in seeded matches, at tables drawn by lot."""
    chance = random.Random(0)
    skills = {(level, number): Skill() for level in Level for number in range(3)}
    for number in range(matches):
        seated = chance.sample(list(skills), chance.choice(seats))
        match = new_game(game, len(seated), seed=f"ratings {number}")
        while not match.result:
            match.play_bot(match.to_move[0], seated[match.to_move[0]][0])
        finishes = {seated[one.seat]: Finish(one.rank) for one in match.result.standings}
        skills |= after_match(skills, finishes, combinations(seated, 2))
    return {level: mean(skills[level, number].rating for number in range(3)) for level in Level}


def bots(_):
    for game, seats, matches in (
        ("drecksau", [2], 900),
        ("drecksau", [3, 4], 600),
        ("happy-pigs", [3, 4], 20),
    ):
        found = ", ".join(
            f"{level} {rating:.0f}" for level, rating in rate_bots(game, seats, matches).items()
        )
        print(f"{game}, {matches} matches with {' or '.join(map(str, seats))} seats: {found}")


if __name__ == "__main__":
    measures = {
        measure.__name__: measure for measure in (frames, sizes, largest, hoarding, leaderboard, bots)
    }
    if unknown := set(sys.argv[1:]) - set(measures):
        sys.exit(f"there is no measure {unknown.pop()}; choose from {', '.join(measures)}")
    for chosen in sys.argv[1:] or measures:
        print(f"\n## {chosen}", flush=True)
        with TemporaryDirectory() as folder, RedisServer(Path(folder)) as server:
            measures[chosen](server)
