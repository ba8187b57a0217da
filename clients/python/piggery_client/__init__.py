"""A client for a piggery service, for bots, scripts and tests. See `docs/clients.md`."""

from piggery_client.client import Client
from piggery_client.errors import Aborted, MovePending, OutOfDate, PiggeryError, Refused, Unreachable
from piggery_client.live_list import ListUpdate
from piggery_client.live_match import LiveMatch, MatchUpdate
from piggery_client.session import FileStore

__all__ = [
    "Aborted",
    "Client",
    "FileStore",
    "ListUpdate",
    "LiveMatch",
    "MatchUpdate",
    "MovePending",
    "OutOfDate",
    "PiggeryError",
    "Refused",
    "Unreachable",
]
