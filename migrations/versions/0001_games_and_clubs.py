"""Games with their logs, clubs with their keys, receipts and results."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Number = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.Text, nullable=False),
    )
    op.create_table(
        "keys",
        sa.Column("number", Number, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), nullable=False),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("owner", sa.Boolean, nullable=False),
        sa.Column("label", sa.Text),
        sa.Column("game", sa.Text),
        sa.Column("created_at", sa.Text, nullable=False),
    )
    op.create_index("ix_keys_club", "keys", ["club"])
    op.create_table(
        "games",
        sa.Column("number", Number, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id")),
        sa.Column("name", sa.Text),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("rematch_of", sa.Text),
        sa.Column("created_at", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_games_club_number", "games", ["club", "number"])
    op.create_index("ix_games_club_status_number", "games", ["club", "status", "number"])
    op.create_table(
        "events",
        _part_of("game", "games.number"),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("format", sa.SmallInteger, nullable=False),
        sa.Column("at", sa.Text, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table("grants", _part_of("key", "keys.number"), _part_of("game", "games.number"))
    op.create_index("ix_grants_game", "grants", ["game"])
    op.create_table(
        "receipts",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("created", sa.Boolean, nullable=False),
        sa.Column("expires_at", sa.Text),
        sqlite_with_rowid=False,
    )
    expiring = sa.text("expires_at IS NOT NULL")
    op.create_index(
        "ix_receipts_expires_at",
        "receipts",
        ["expires_at"],
        sqlite_where=expiring,
        postgresql_where=expiring,
    )
    op.create_table(
        "results",
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("name_key", sa.Text, primary_key=True),
        _part_of("game", "games.number"),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("farkles", sa.Integer, nullable=False),
        sa.Column("change", sa.BigInteger, nullable=False),
        sa.Column("best_turn", sa.BigInteger),
        sa.Column("hot_dice", sa.Integer, nullable=False),
        sa.Column("points_lost", sa.BigInteger, nullable=False),
        sa.Column("whole_rolls", sa.Integer, nullable=False),
        sa.Column("luck_sum", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_results_game", "results", ["game"])


def _part_of(name: str, parent: str) -> sa.Column[int]:
    return sa.Column(name, Number, sa.ForeignKey(parent, ondelete="CASCADE"), primary_key=True)
