"""The first tables. A released revision never changes: add another."""

import sqlalchemy as sql
from alembic import op

revision = "1"
down_revision = None

_KEY = sql.String().with_variant(sql.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "matches",
        sql.Column("id", _KEY, primary_key=True),
        sql.Column("game", sql.String, nullable=False),
        sql.Column("status", sql.String, nullable=False),
        sql.Column("rated", sql.Boolean, nullable=False),
        sql.Column("tag", sql.String),
        sql.Column("started_at", sql.DateTime(timezone=True), nullable=False),
        sql.Column("finished_at", sql.DateTime(timezone=True)),
        sql.Column("sort_key", _KEY, nullable=False),
        sql.Column("invite", sql.String, nullable=False),
        sql.Column("shard", sql.Integer, nullable=False),
        sql.Column("record_score", sql.BigInteger),
        sql.Column("copied_at", sql.BigInteger, nullable=False),
        sql.Column("moves", sql.JSON),
        sql.Index("matches_by_invite", "invite"),
        sql.Index("matches_by_record", "shard", "record_score"),
        sql.Index("matches_by_copy", "shard", "copied_at"),
    )
    op.create_table(
        "seats",
        sql.Column("match_id", _KEY, primary_key=True),
        sql.Column("seat", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("player_id", sql.String),
        sql.Column("bot", sql.String),
        sql.Column("rank", sql.Integer),
        sql.Column("score", sql.Integer),
        sql.Column("rating_change", sql.Integer),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "match_parts",
        sql.Column("match_id", _KEY, primary_key=True),
        sql.Column("name", sql.String, primary_key=True),
        sql.Column("data", sql.LargeBinary, nullable=False),
    )
    op.create_table(
        "match_listings",
        sql.Column("list", _KEY, primary_key=True),
        sql.Column("sort_key", _KEY, primary_key=True),
        sql.Index("listings_by_match", "sort_key"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "match_heads",
        sql.Column("digest", _KEY, primary_key=True),
        sql.Column("version", sql.Integer, nullable=False),
        sql.Column("commit_id", sql.String, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "archive_identity",
        sql.Column("only_row", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("archive_id", sql.String, nullable=False),
        sql.Column("redis_id", sql.String, nullable=False),
    )
