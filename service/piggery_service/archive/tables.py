"""The archive's tables. To change one, also add an Alembic revision under `revisions/versions`.

`matches` and `seats` are documented for analysts, down to the columns that are marked as private.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)

metadata = MetaData()

# Sort keys must compare byte by byte, as they do in Redis, whatever the database's locale.
_KEY = String().with_variant(String(collation="C"), "postgresql")

matches = Table(
    "matches",
    metadata,
    Column("id", _KEY, primary_key=True),
    Column("game", String, nullable=False),
    Column("status", String, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("tag", String),
    Column("started_at", DateTime(timezone=True), nullable=False),
    Column("finished_at", DateTime(timezone=True)),
    # The private columns come before `moves`, so that SQLite reads them without reading the moves.
    Column("sort_key", _KEY, nullable=False),
    Column("invite", String, nullable=False),
    Column("shard", Integer, nullable=False),
    # A finished match's place in the operator's list of records, within its shard.
    Column("record_score", BigInteger),
    Column("copied_at", BigInteger, nullable=False),
    Column("moves", JSON(none_as_null=True)),
    Index("matches_by_invite", "invite"),
    Index("matches_by_record", "shard", "record_score"),
    Index("matches_by_copy", "shard", "copied_at"),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", _KEY, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player_id", String),
    Column("bot", String),
    Column("rank", Integer),
    Column("score", Integer),
    Column("rating_change", Integer),
    sqlite_with_rowid=False,
)

# The fields of each match's Redis hash, packed. They are all that the service reads a match from.
parts = Table(
    "match_parts",
    metadata,
    Column("match_id", _KEY, primary_key=True),
    Column("name", String, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# The lists that name each match, such as a player's history. Each list is a range of the primary key.
listings = Table(
    "match_listings",
    metadata,
    Column("list", _KEY, primary_key=True),
    Column("sort_key", _KEY, primary_key=True),
    Index("listings_by_match", "sort_key"),
    sqlite_with_rowid=False,
)

# The version that each match is archived at, under the digest of its id. Every write first replaces the
# row that it has read, so a slow writer can't undo a later one. A deleted match keeps a row for that reason.
heads = Table(
    "match_heads",
    metadata,
    Column("digest", _KEY, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("commit_id", String, nullable=False),
    sqlite_with_rowid=False,
)

# One row, which ties this database to one Redis.
identity = Table(
    "archive_identity",
    metadata,
    Column("only_row", Integer, primary_key=True, autoincrement=False),
    Column("archive_id", String, nullable=False),
    Column("redis_id", String, nullable=False),
)
