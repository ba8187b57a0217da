"""`piggery verify`: checking a saved record, with no server."""

import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from piggery_engine import load_record
from piggery_engine.deal import seed_hash
from piggery_engine.records import UnreadableRecord, WrongRecord
from piggery_engine.registry import BrokenGame
from piggery_engine.replay import describe_result

# The exit statuses for a record that breaks the rules, and for a file that is not a record.
WRONG, UNREADABLE = 1, 2


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A saved record, or - for standard input.")],
) -> None:
    """Replay a match's record by the rules, with no server.

    Exits with 0 if every move is legal and the result is the same, 1 if not, and 2 if FILE is no record.
    """
    try:
        match = load_record(sys.stdin.buffer if file == "-" else Path(file))
    except OSError as error:
        _fail(file, f"{error.strerror}.", UNREADABLE)
    except (UnreadableRecord, BrokenGame) as error:
        _fail(file, str(error), UNREADABLE)
    except WrongRecord as error:
        _fail(file, str(error), WRONG)
    print(f"Verified: {match.game.id}, {match.seats} seats, every move legal ({len(match.moves)} in all).")
    print(f"Result: {describe_result(match.result)}")
    print(f"seedHash: {seed_hash(match.seed)}")


def _fail(file: str, why: str, status: int) -> NoReturn:
    # The message may quote the file's content, so control characters are escaped to protect the terminal.
    line = f"{'standard input' if file == '-' else file}: {why}"
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), file=sys.stderr)
    raise typer.Exit(status)
