"""A transaction's arguments travel as JSON, and must reach Redis as a plain command's would."""

import random

import pytest

from piggery_service.storage.errors import CommandError
from piggery_service.storage.keys import key
from piggery_service.storage.transaction import Transaction
from tests.harness.stores import with_client

KEY = key("test", "one")
VALUES = [
    *("", "007", "1e3", "null", "[1]", '\x00\x1f\x7f\\"/\n', "小豬 🐷\u2028"),
    *(b"", bytes(range(256)), random.Random(1).randbytes(100_000)),
    *(0, -1, 10**8, 10**15, 2**53 - 1, 1 - 2**53),
]


def test_each_kind_of_argument_is_stored_exactly(redis):
    async def store(client):
        work = Transaction(client).unless_zero("EXISTS", KEY).write("RPUSH", KEY, b"skipped")
        assert await work.write("RPUSH", KEY, *VALUES).commit()
        return await client.call("LRANGE", KEY, 0, -1)

    expected = [value if isinstance(value, bytes) else str(value).encode() for value in VALUES]
    assert with_client(redis.url, store) == expected


@pytest.mark.parametrize("argument", [None, True, 2**53 + 1, "\ud800"])
def test_an_argument_that_cannot_be_stored_exactly_stops_every_write(redis, argument):
    async def store(client):
        with pytest.raises((CommandError, TypeError)):
            await Transaction(client).write("RPUSH", KEY, "first").write("RPUSH", KEY, argument).commit()
        return await client.call("EXISTS", KEY)

    assert with_client(redis.url, store) == 0
