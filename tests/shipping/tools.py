"""Programs that the long checks need, installed from conda-forge into `build/`."""

import os
import subprocess
import sys
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build"


def from_conda_forge(name, *packages):
    """The folder with their programs."""
    prefix = BUILD / name
    if not (prefix / "installed").exists():
        subprocess.run([sys.executable, __file__, prefix, *packages], check=True)
        (prefix / "installed").touch()
    return prefix / "bin"


if __name__ == "__main__":
    import asyncio

    import rattler

    async def install(prefix, *packages):
        virtual = rattler.VirtualPackage.detect()
        await rattler.install(
            await rattler.solve(["conda-forge"], packages, virtual_packages=virtual), prefix
        )

    asyncio.run(install(*sys.argv[1:]))
    # An orderly exit can crash, in rattler's threads.
    os._exit(0)
