"""How much memory the embedded Redis may use on this machine, or in this container."""

import os
from contextlib import suppress
from pathlib import Path

_MIB = 2**20
_FOR_THE_SERVICE = 256 * _MIB
_LEAST = 32 * _MIB


def maxmemory(root: Path = Path("/")) -> int:
    """Half of what the service leaves, since Redis can need twice its data while it rewrites its file."""
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(_LEAST, (min([machine, *_cgroup_limits(root)]) - _FOR_THE_SERVICE) // 2)


def _cgroup_limits(root: Path) -> list[int]:
    """The memory limits of this process's control group and of those above it, in cgroup v1 or v2."""
    limits = []
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            group = Path(line.split(":", 2)[2].lstrip("/"))
            if ":memory:" not in line and not line.startswith("0::"):
                continue
            for folder in (group, *group.parents):
                for file in folder / "memory.max", "memory" / folder / "memory.limit_in_bytes":
                    # A group with no limit has no such file, or says "max".
                    with suppress(OSError, ValueError):
                        limits.append(int((root / "sys/fs/cgroup" / file).read_text()))
    return limits
