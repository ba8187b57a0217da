"""The backup file: a zip, with a CRC-32 for each member, of a manifest, a snapshot and perhaps an archive."""

import json
import os
import zlib
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from piggery_service.archive.engine import SQLITE_FILE
from piggery_service.common.progress import Progress
from piggery_service.common.settings import StartupError

ZIP_START = b"PK\x03\x04"
SNAPSHOT = "redis.rdb"
_MANIFEST = "piggery-backup.json"
_FORMAT = 1


def pack(members: list[Path], output: IO[bytes]) -> None:
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as backup:
        backup.writestr(_MANIFEST, json.dumps({"format": _FORMAT, "files": [one.name for one in members]}))
        for member in members:
            with member.open("rb") as source, backup.open(member.name, "w", force_zip64=True) as target:
                copy(source, target, f"Writing {member.name}", member.stat().st_size)
    output.flush()


def unpack(source: IO[bytes], folder: Path) -> None:
    """Write the backup's members into the folder, and check their checksums."""
    try:
        backup = ZipFile(source)
    except (BadZipFile, ValueError, NotImplementedError):
        raise StartupError("The backup is cut off, or its end is damaged.") from None
    if _MANIFEST not in backup.namelist():
        raise StartupError("This zip file is not a piggery backup.")
    try:
        manifest = json.loads(backup.read(_MANIFEST))
        if manifest["format"] != _FORMAT:
            raise StartupError("A newer release made this backup. Restore it with that release.")
        for name in {SNAPSHOT, SQLITE_FILE}.intersection(manifest["files"]):
            with backup.open(name) as member, (folder / name).open("wb") as target:
                copy(member, target, f"Reading {name}", backup.getinfo(name).file_size)
            sync(folder / name)
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise StartupError(f"The backup is damaged: {error}.") from None


def is_replaceable(file: Path) -> bool:
    """Whether a new backup may take the place of this existing file: only of an empty one or a backup."""
    if not file.is_file():
        return False
    try:
        with ZipFile(file) as old:
            return _MANIFEST in old.namelist()
    except BadZipFile:
        return file.stat().st_size == 0


def copy(source: IO[bytes], target: IO[bytes], step: str, size: int | None = None) -> None:
    progress, done = Progress(step), 0
    while block := source.read(2**20):
        done += target.write(block)
        progress(done, size)


def sync(path: Path) -> None:
    """Wait until a file, or the names in a folder, are on disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
