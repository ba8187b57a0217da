from types import SimpleNamespace

import pytest
from sqlalchemy import text

from piggery_service.archive.engine import open_engine
from piggery_service.matches.store.codec import MATCH
from tests.harness.in_process import Worker
from tests.harness.players import Client


@pytest.fixture
def site(stack, redis, database_url):
    """A worker with an archive and two players. `site.sql(query)` reads the database as an analyst would."""
    worker = stack.enter_context(Worker(redis, database_url=database_url))
    worker.run(worker.service.archiving.start())
    engine = open_engine(database_url, 5)
    stack.callback(engine.dispose)

    def sql(query):
        with engine.connect() as connection:
            return [tuple(row) for row in connection.execute(text(query))]

    def another(**settings):
        """A second replica, or the first after a restart."""
        other = stack.enter_context(Worker(redis, beside=worker, **{"database_url": database_url} | settings))
        other.clock.time = worker.clock.time
        return other

    return SimpleNamespace(
        worker=worker,
        redis=redis,
        sql=sql,
        another=another,
        players=[Client(worker).sign_up(name) for name in ("Ada", "Bartholomew")],
        in_redis=lambda match: bool(redis.client.exists(MATCH.key(match["id"]).name)),
        idle=lambda: worker.work(after_seconds=8 * 86_400),
    )
