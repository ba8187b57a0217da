"""Who the caller is, and where that is kept between runs."""

import os
import tempfile
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from urllib.parse import quote, unquote

# A store keeps the token and the unanswered moves. A dict, a FileStore and a `shelve` all fit.
Store = MutableMapping[str, str]

_SUFFIX = ".entry"


class FileStore(Store):
    """A store in a folder, with a file for each entry that only its owner can read."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folder = Path(folder).expanduser().absolute()
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def __getitem__(self, key: str) -> str:
        try:
            return self._file(key).read_text(encoding="utf-8")
        except FileNotFoundError:
            raise KeyError(key) from None

    def __setitem__(self, key: str, value: str) -> None:
        # The file is renamed into place, so a crash leaves the old value or the new one, never a part.
        with tempfile.NamedTemporaryFile(dir=self._folder, delete=False, buffering=0) as draft:
            draft.write(value.encode())
            os.fsync(draft.fileno())
        Path(draft.name).replace(self._file(key))

    def __delitem__(self, key: str) -> None:
        self._file(key).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[str]:
        return (unquote(file.stem) for file in self._folder.glob(f"*{_SUFFIX}"))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _file(self, key: str) -> Path:
        return self._folder / (quote(key, safe="") + _SUFFIX)


class Session:
    """The caller's token. Set `token` to act with another one, or to None to forget it."""

    def __init__(self, store: Store, key: str) -> None:
        self._store = store
        self._key = key

    @property
    def token(self) -> str | None:
        return self._store.get(self._key)

    @token.setter
    def token(self, token: str | None) -> None:
        if token := clean_secret(token):
            self._store[self._key] = token
        else:
            self._store.pop(self._key, None)


def clean_secret(secret: str | None) -> str | None:
    """A pasted token or key without the spaces around it. One that no header can hold is refused."""
    secret = (secret or "").strip()
    if any(character < " " for character in secret):
        raise ValueError("A token or key can't hold a line break or another control character.")
    return secret or None
