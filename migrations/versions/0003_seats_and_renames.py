"""Add watch keys, renames, who sits at each club game, and the game's name in its results."""

import unicodedata

import sqlalchemy as sa
from alembic import op
from msgspec import msgpack

revision = "0003"
down_revision = "0002"

Number = sa.BigInteger().with_variant(sa.Integer, "sqlite")

PRESENT_STATES = sa.text(
    "SELECT number, club, state FROM games JOIN events ON game = number WHERE club IS NOT NULL "
    "AND version = (SELECT max(own.version) FROM events AS own WHERE own.game = number)"
)
TEXTS = sa.text("SELECT digest, text FROM texts WHERE game = :game")
NAME_GAME = sa.text("UPDATE results SET game_name = :name WHERE game = :game")


def upgrade() -> None:
    op.add_column("keys", sa.Column("watch", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("results", sa.Column("game_name", sa.Text))
    texts = "from_key", "from_name", "to_name", "person_key", "person", "created_at"
    op.create_table(
        "renames",
        sa.Column("number", Number, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
    )
    op.create_index("ix_renames_club_from_key", "renames", ["club", "from_key"], unique=True)
    seats = op.create_table(
        "seats",
        sa.Column("game", Number, sa.ForeignKey("games.number", ondelete="CASCADE")),
        sa.Column("name_key", sa.Text),
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game", "name_key"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_seats_club_name_key_name", "seats", ["club", "name_key", "name"])
    _fill(seats)


def _fill(seats: sa.Table) -> None:
    connection = op.get_bind()
    for game, club, state in connection.execute(PRESENT_STATES).all():
        texts = {bytes(digest): text for digest, text in connection.execute(TEXTS, {"game": game})}
        # A state of format 2 holds each name as a digest, which leads its player's fields.
        _, game_name, players, *_ = msgpack.decode(state)
        if game_name:
            connection.execute(NAME_GAME, {"game": game, "name": texts[game_name]})
        names = [texts[digest] for digest, *_ in players]
        rows = [{"game": game, "club": club, "name_key": _key(n), "name": n} for n in names]
        connection.execute(seats.insert(), rows)


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())
