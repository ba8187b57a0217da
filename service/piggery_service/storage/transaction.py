"""Runs checks and then writes within one shard, as one Lua script: all of the writes happen, or none."""

from collections.abc import Iterable
from typing import Self

from piggery_service.storage.admission import admit
from piggery_service.storage.client import Argument, Redis, Script
from piggery_service.storage.keys import Key

# Each key has one step in ARGV: a rule, the value that the rule compares the reply with, a command,
# the number of the command's arguments, and those arguments.
# The script returns the number of the step whose check failed, or 0 for success.
_SOURCE = """
local at, skip_next = 1, false
for step, key in ipairs(KEYS) do
  local rule, value, command, last = ARGV[at], ARGV[at + 1], ARGV[at + 2], at + 3 + tonumber(ARGV[at + 3])
  if skip_next then
    skip_next = false
  else
    -- If publishing is denied, that must not fail a change that is already written.
    local call = command == 'SPUBLISH' and redis.pcall or redis.call
    local reply = call(command, key, unpack(ARGV, at + 4, last))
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
  at = last + 1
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
        self._checks: list[Argument] = []
        self._write_keys: list[Key] = []
        self._writes: list[Argument] = []

    def unless_logged(self, log: Key, version: int, commit: str) -> Self:
        """Succeed at once if this very commit is in the log: its reply was lost, and it was sent again."""
        self._check_keys.insert(0, log)
        self._checks[:0] = ("done_if_logged", commit, "XRANGE", 2, version, version)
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
        self._checks += (rule, value, command, len(arguments), *arguments)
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
        self._writes += (rule, "", command, len(arguments), *arguments)
        return self

    async def commit(self, *, when_full: bool = False) -> bool:
        """False if a check failed. `when_full` lets a change that frees memory run on a full Redis too."""
        if not (keys := self._check_keys + self._write_keys):
            return True
        if not when_full:
            await admit()
        script = _WRITE_WHEN_FULL if when_full else _WRITE
        return not await self._redis.run(script, keys, *self._checks, *self._writes)
