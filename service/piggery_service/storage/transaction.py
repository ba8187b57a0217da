"""Runs checks and then writes within one shard, as one Lua script: all of the writes happen, or none."""

from collections.abc import Iterable
from typing import Self

import orjson

from piggery_service.storage.admission import admit
from piggery_service.storage.client import Argument, Redis, Script
from piggery_service.storage.keys import Key

_Step = tuple[Argument, ...]

# Each key has one step: a rule, the value that the rule compares the reply with, a command and its arguments.
# ARGV[1] holds the steps as JSON, which `_script_arguments` writes.
# The script returns the number of the step whose check failed, or 0 for success.
_SOURCE = """
local steps = cjson.decode(ARGV[1])
for step = 1, #steps do
  local parts = steps[step]
  for at = 4, #parts do
    local kind = type(parts[at])
    if kind == 'table' then
      parts[at] = ARGV[parts[at][1]]
    elseif kind ~= 'string' then
      -- Some versions of Redis would write a large number with an exponent.
      parts[at] = string.format('%.17g', parts[at])
    end
  end
end

local skip_next = false
for step, key in ipairs(KEYS) do
  local rule, value, command = unpack(steps[step], 1, 3)
  if skip_next then
    skip_next = false
  else
    -- If publishing is denied, that must not fail a change that is already written.
    local call = command == 'SPUBLISH' and redis.pcall or redis.call
    local reply = call(command, key, unpack(steps[step], 4))
    if rule == 'equals' then
      if (reply or '') ~= value then return step end
    elseif rule == 'one_of' then
      if not string.find(value, ' ' .. (reply or '') .. ' ', 1, true) then return step end
    elseif rule == 'less_than' then
      if reply >= tonumber(value) then return step end
    elseif rule == 'done_if_logged' then
      if reply[1] and reply[1][2][1] == value then return 0 end
    elseif rule == 'if_zero' then
      skip_next = reply ~= 0
    elseif rule == 'unless_zero' then
      skip_next = reply == 0
    end
  end
end
return 0
"""
_WRITE = Script(_SOURCE)
_WRITE_WHEN_FULL = Script(_SOURCE, "allow-oom")


class Transaction:
    """A transaction is sent again if its reply is lost, so it must be safe to repeat, or have a check."""

    __slots__ = ("_check_keys", "_checks", "_redis", "_write_keys", "_writes")

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._check_keys: list[Key] = []
        self._checks: list[_Step] = []
        self._write_keys: list[Key] = []
        self._writes: list[_Step] = []

    def unless_logged(self, log: Key, version: int, commit: str) -> Self:
        """Succeed at once if this very commit is in the log: its reply was lost, and it was sent again."""
        self._check_keys.insert(0, log)
        self._checks.insert(0, ("done_if_logged", commit, "XRANGE", version, version))
        return self

    def expect(self, key: Key, field: str, value: str) -> Self:
        """Go on only if the hash's field has this value; "" stands for none."""
        return self.expect_reply(value, "HGET", key, field)

    def expect_any(self, key: Key, field: str, values: Iterable[str]) -> Self:
        """Go on only if the hash's field has one of these values, which hold no spaces."""
        return self._check("one_of", f" {' '.join(values)} ", "HGET", key, field)

    def expect_text(self, key: Key, value: str) -> Self:
        return self.expect_reply(value, "GET", key)

    def expect_reply(self, value: str, command: str, key: Key, *arguments: Argument) -> Self:
        """Go on only if a command that answers with text gives this; "" stands for none."""
        return self._check("equals", value, command, key, *arguments)

    def expect_fewer(self, command: str, key: Key, than: int, *arguments: Argument) -> Self:
        """Go on only if a command that answers with a number gives less than this."""
        return self._check("less_than", than, command, key, *arguments)

    def _check(self, rule: str, value: Argument, command: str, key: Key, *arguments: Argument) -> Self:
        self._check_keys.append(key)
        self._checks.append((rule, value, command, *arguments))
        return self

    def write(self, command: str, key: Key, *arguments: Argument) -> Self:
        return self._write("write", command, key, *arguments)

    def if_zero(self, command: str, key: Key, *arguments: Argument) -> Self:
        """Run this command among the writes, and make the next write only if it answers 0."""
        return self._write("if_zero", command, key, *arguments)

    def unless_zero(self, command: str, key: Key, *arguments: Argument) -> Self:
        """Run this command among the writes, and skip the next write if it answers 0."""
        return self._write("unless_zero", command, key, *arguments)

    def _write(self, rule: str, command: str, key: Key, *arguments: Argument) -> Self:
        self._write_keys.append(key)
        self._writes.append((rule, "", command, *arguments))
        return self

    async def commit(self, *, when_full: bool = False) -> bool:
        """False if a check failed. `when_full` lets a change that frees memory run on a full Redis too."""
        if not (keys := self._check_keys + self._write_keys):
            return True
        if not when_full:
            await admit()
        script = _WRITE_WHEN_FULL if when_full else _WRITE
        return not await self._redis.run(script, keys, *_script_arguments(self._checks + self._writes))


def _script_arguments(steps: list[_Step]) -> list[bytes]:
    """The steps as one JSON text, since redis-py spends more on each argument than orjson does on them all.

    JSON can't hold bytes. Such a value follows as an argument of its own, and the text has `[its number]`.
    """
    binary: list[bytes] = []

    def set_apart(value: bytes) -> list[int]:
        binary.append(value)
        return [1 + len(binary)]

    # Lua would round an integer of over 53 bits, so that is an error.
    text = orjson.dumps(steps, set_apart, orjson.OPT_STRICT_INTEGER)
    return [text, *binary]
