"""Reading a record in the forms in which people and their tools save it."""

import json
from collections.abc import Mapping
from typing import IO, Any, Protocol, TypeAlias, runtime_checkable

import orjson

from piggery_engine.records import ABANDONED_RECORD_FORMAT, RECORD_FORMAT, Record, UnreadableRecord
from piggery_engine.registry import games
from piggery_engine.validation import TYPENAME, InvalidValue, Reader

_SAVE_THE_RECORD = "Save the answer to GET /v1/matches/{id}/record."
# Unknown fields are ignored, because the API adds some to a record, and people add notes.
_READER = Reader(lenient=True, unknown_fields="ignore")


@runtime_checkable
class _Path(Protocol):
    def read_bytes(self) -> bytes: ...


Source: TypeAlias = Mapping[str, Any] | str | bytes | _Path | IO[str] | IO[bytes]


def read_record(source: Source) -> Record:
    """The record in a dict, in JSON, or in a file; or UnreadableRecord. Its moves are not checked yet."""
    data: object = source
    if isinstance(source, _Path):
        data = source.read_bytes()
    elif hasattr(source, "read"):
        data = source.read()
    elif isinstance(source, str) and source.lower().endswith(".json"):
        raise UnreadableRecord(f"This is a file's name, not JSON. Pass pathlib.Path({source!r}).")
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    return _record(_without_envelope(_parse(data) if isinstance(data, bytes) else data))


def _parse(data: bytes) -> Any:
    """Parse JSON in UTF-8 or UTF-16, with or without a byte order mark."""
    encoding = json.detect_encoding(data)
    try:
        return orjson.loads(data.decode(encoding))
    except ValueError as error:
        text = data.decode(encoding, "replace").strip()
        if not text:
            raise UnreadableRecord("The file is empty.") from None
        if text.startswith("HTTP/"):
            raise UnreadableRecord("The file starts with HTTP headers. Save only the body.") from None
        if text.count("{") > text.count("}"):
            raise UnreadableRecord("The JSON is cut off before its end. Save the record again.") from None
        raise UnreadableRecord(f"This is not JSON: {error}.") from None


def _without_envelope(data: Any) -> Any:
    """The record inside a GraphQL answer, whatever its alias. Other data is returned as it is."""
    match data:
        case {"code": str(code), "detail": str(why)} | {
            "errors": [{"message": str(why), "extensions": {"code": str(code)}}, *_]
        }:
            raise UnreadableRecord(f"This is an error from the service, not a record: {why} ({code})")
        case {"errors": [{"message": str(why)}, *_]}:
            raise UnreadableRecord(f"This is an error from the service, not a record: {why}")
        case {"data": dict(fields)} if len(names := fields.keys() - {TYPENAME}) == 1:
            return fields[names.pop()]
        case {"data": {"record": record}} | {"record": record}:
            return record
    return data


def _record(data: Any) -> Record:
    match data:
        case {"status": _, "version": _} | {"match": dict()}:
            raise UnreadableRecord(f"This is a match, not its record. {_SAVE_THE_RECORD}")
        case {"format": int(number) | float(number)} if number not in (
            RECORD_FORMAT,
            ABANDONED_RECORD_FORMAT,
        ):
            raise UnreadableRecord(
                f"The record has format {number}, and this release of piggery reads only "
                f"{RECORD_FORMAT} and {ABANDONED_RECORD_FORMAT}."
            )
        case {"game": str(game), "moves": _} if game not in games():
            raise UnreadableRecord(f"The game “{game}” is not installed. These are: {', '.join(games())}.")
        case {"format": _} | {"moves": _}:
            try:
                record: Record = _READER.read(Record, data)
            except InvalidValue as error:
                raise UnreadableRecord(str(error)) from None
            return record
    raise UnreadableRecord(f"This JSON is not a record. {_SAVE_THE_RECORD}")
