"""Making friends, and reading their lists."""


def code_of(player):
    return player.myFriendCode()["code"]


def ask(sender, receiver):
    return sender.addFriend(code=code_of(receiver))


def befriend(one, other):
    ask(one, other)
    assert other.addFriend(playerId=one.id)["status"] == "FRIEND"


def listed(player, **filters):
    return [(one["id"], one["status"]) for one in player.myFriends(limit=100, **filters)["items"]]


def traces(redis, text):
    """Each key that holds this text in its name or its value, with that value."""
    client = redis.client
    read = {
        b"string": client.get,
        b"hash": client.hgetall,
        b"zset": lambda name: client.zrange(name, 0, -1),
        b"stream": client.xrange,
    }
    stored = (repr((name, read[client.type(name)](name))) for name in client.scan_iter())
    return [one for one in stored if text in one]
