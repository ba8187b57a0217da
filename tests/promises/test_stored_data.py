"""What any release stored opens and plays on. What a later one stored is left alone."""

import json
from types import SimpleNamespace

import pytest

from piggery_service.cli.verify import verify
from piggery_service.matches.jobs.schedule import TIMERS
from piggery_service.matches.store.codec import MATCH
from piggery_service.players.store import PLAYER
from piggery_service.storage.job_queue import wake_up_channel
from tests.harness.players import Client, play_on, refused, seat
from tests.harness.processes import eventually
from tests.promises import samples

each_release = pytest.mark.parametrize("release", samples.RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def reopen(release, redis, serve, connect, tmp_path):
    """Serve the release's data, some seconds after it was stored."""

    def start(later=0, migrated=False):
        sample = SimpleNamespace(**json.loads((release / "sample.json").read_text()))
        if migrated:
            samples.load_migrated(redis, release)
        else:
            samples.load(redis.client, release)
        server = serve(
            redis_url=redis.url,
            database_url=samples.load_archive(tmp_path / "archive.sqlite3", release),
            operator_keys=samples.OPERATOR_KEY,
            env=samples.at_moment(tmp_path, sample.moment + later),
        )
        transport = connect(server).transport
        return sample, [Client(transport, **player) for player in sample.players]

    return start


def verified(record, folder):
    (file := folder / "record.json").write_text(json.dumps(record))
    verify(str(file))


def kept_for_good(answer):
    """An earlier release's answer, with the expiry that a match has now if it has started."""
    if isinstance(answer, list):
        return [*map(kept_for_good, answer)]
    if not isinstance(answer, dict):
        return answer
    if "expiresAt" in answer and answer["status"] in ("PLAYING", "FINISHED"):
        return answer | {"expiresAt": "9999-01-01T00:00:00.000Z"}
    return {name: kept_for_good(value) for name, value in answer.items()}


def test_there_is_a_sample():
    assert samples.RELEASES


@each_release
def test_stored_data_opens_and_plays_on(release, reopen, tmp_path):
    sample, players = reopen()
    ada, ming = players
    askers = [*players, Client(ada.transport, samples.OPERATOR_KEY)]
    for who, operation, given, old in samples.read_lines(release / "answers.jsonl"):
        old, new = kept_for_good(old), getattr(askers[who], operation)(**given)
        assert samples.as_known_to(old, new) == old, (operation, given)
    with refused("UNAUTHENTICATED"):
        Client(ada.transport, sample.revoked).me()
    for operation, given in sample.repeats.items():
        getattr(ada, operation)(**given)
        assert ada.transport.response.headers["idempotent-replayed"] == "true"

    for game in ("drecksau", "happy-pigs"):
        stored = {
            name.removeprefix(f"{game} "): ada.match(id=match_id)
            for name, match_id in sample.matches.items()
            if name.startswith(game)
        }
        wish = {"seats": len(stored["quick"]["seats"]), "turnSeconds": stored["quick"]["turnSeconds"]}
        joined = {
            "public": ming.joinMatch(id=stored["public"]["id"]),
            "private": ming.joinMatch(inviteCode=stored["private"]["inviteCode"]),
            "quick": ming.quickMatch(game=game, **wish),
            "rematch": ming.rematch(matchId=stored["finished"]["id"]),
        }
        for kind, match in joined.items():
            assert (match["id"], match["you"]) == (stored[kind]["id"], 1)
        for match in (joined["public"], joined["rematch"], stored["hot seat"]):
            assert play_on(players, match, moves=3)["version"] >= match["version"] + 3

        assert play_on(players, stored["running"])["result"]["reason"] == "COMPLETED"
        verified(ada.record(matchId=stored["running"]["id"]), tmp_path)

    if release not in samples.BEFORE_THE_ARCHIVE:
        assert Client(ada.transport).recoverPlayer(code=sample.recovery)["player"]["id"] == ming.id
        assert ada.review(matchId=sample.matches["drecksau finished"], seat=0)["items"]
        for game in ("drecksau", "happy-pigs"):
            idle = ada.match(id=sample.matches[f"archived {game} idle"])
            assert play_on(players, idle, moves=3)["version"] >= idle["version"] + 3


@each_release
def test_stored_clocks_run_out(reopen):
    sample, (ada, _) = reopen(later=3600, migrated=True)
    for game in ("drecksau", "happy-pigs"):
        match = {"id": sample.matches[f"{game} running"]}
        eventually(lambda match=match: "TIMED_OUT" in [event["type"] for event in ada.history(match)])


@each_release
def test_records_verify(release, tmp_path):
    answers = samples.read_lines(release / "answers.jsonl")
    records = [answer for _, operation, _, answer in answers if operation == "record"]
    assert {record["game"] for record in records if record["result"]} == {"drecksau", "happy-pigs"}
    for record in records:
        verified(record, tmp_path)


def test_data_in_a_newer_format_is_refused_and_left_untouched(redis, serve, connect):
    ada, bob = connect(serve(redis_url=redis.url)).crowd(2)
    match = seat([ada], hotSeat=True, seats=2)
    for key in (MATCH.key(match["id"]), PLAYER.key(bob.id)):
        redis.client.hset(key.name, mapping={"format": "999", "commit": "newer", "novelty": "kept"})
    job = TIMERS.job(match["id"])
    due = job.key.name
    before = redis.contents()

    for attempt in (
        lambda: ada.match(id=match["id"]),
        lambda: ada.send(match, match["legalCommands"][0]["code"]),
        lambda: ada.resign(matchId=match["id"]),
        lambda: ada.updates(matchId=match["id"]),
        lambda: ada.deleteMatch(id=match["id"]),
        lambda: bob.renamePlayer(name="Rob"),
        lambda: bob.deletePlayer(),
    ):
        with refused("UNKNOWN_FORMAT", 503):
            attempt()
    # The second claim comes after the job that got the first has seen the match.
    for _ in range(2):
        redis.client.zadd(due, {match["id"]: 0}, xx=True)
        redis.client.spublish(wake_up_channel(job.shard).name, "timers 0")
        eventually(lambda: redis.client.zscore(due, match["id"]))

    assert redis.contents() == before
