"""The schema. A change here needs a new file in migrations/versions."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers rows by itself only in a column typed INTEGER.
Number = BigInteger().with_variant(Integer, "sqlite")

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Text, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("number", Number, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("club", ForeignKey("clubs.id"), nullable=False, index=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("owner", Boolean, nullable=False),
    Column("label", Text),
    Column("game", Text),  # not a foreign key: the key outlives the game, for its rematches
    Column("watch", Boolean, nullable=False, server_default=false()),
    Column("created_at", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("number", Number, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("club", ForeignKey("clubs.id")),
    # The name, the rules and `counted` that the game began with. Later ones are in its log.
    Column("name", Text),
    Column("rules", Text, nullable=False),
    Column("counted", Boolean, nullable=False, server_default=true()),
    Column("status", Text, nullable=False),
    Column("rematch_of", Text),
    Column("created_at", Text, nullable=False),
    Column("day", Text),  # of an old result whose time is not known
    Column("origin", Text),  # of a game that came in an archive: what identifies it in any archive
    Index(None, "club", "number"),
    Index(None, "club", "status", "number"),
    Index(None, "club", "created_at", "number"),
    sqlite_autoincrement=True,  # or a new game could take a deleted one's number in mid-read
)

# The log, only ever appended to. Each row also holds the game as that event left it, so a
# move is one insert, and the present state is the last row.
events = Table(
    "events",
    metadata,
    Column("game", ForeignKey("games.number", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("format", SmallInteger, nullable=False),
    Column("at", Text, nullable=False),
    Column("event", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("replaced", LargeBinary),
    sqlite_with_rowid=False,
)

# The names and changed rules that a game's states refer to, so that no row repeats them.
texts = Table(
    "texts",
    metadata,
    Column("game", ForeignKey("games.number", ondelete="CASCADE"), primary_key=True),
    Column("digest", LargeBinary, primary_key=True),
    Column("text", Text, nullable=False),
    sqlite_with_rowid=False,
)


def _tally() -> list[Column[Any]]:
    counts = ("turns", "farkles", "hot_dice", "whole_rolls")
    return [
        *(Column(name, Integer, nullable=False) for name in counts),
        *(Column(name, BigInteger, nullable=False) for name in ("change", "points_lost")),
        Column("best_turn", BigInteger),
        Column("luck_sum", Double, nullable=False),
        Column("luck_rolls", Integer, nullable=False, server_default="0"),
        Column("turns_with_dice", Integer, nullable=False, server_default="0"),
    ]


# Each game's finished turns and adjustments. The columns after `scored` are worked out from it.
sheet = Table(
    "sheet",
    metadata,
    Column("game", ForeignKey("games.number", ondelete="CASCADE"), primary_key=True),
    Column("line", Integer, primary_key=True),
    Column("format", SmallInteger, nullable=False),
    Column("scored", LargeBinary, nullable=False),
    Column("turn", Integer),  # null for an adjustment
    Column("player", Integer, nullable=False),
    Column("added", BigInteger, nullable=False),
    Column("total", BigInteger, nullable=False),
    *_tally(),
    sqlite_with_rowid=False,
)

# Where a link to a deleted game leads: to the first of its rematches that is left.
deleted_games = Table(
    "deleted_games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("instead", Text, nullable=False, index=True),
)

# What each idempotency key was answered with: a game, at a version.
receipts = Table(
    "receipts",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("game_id", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created", Boolean, nullable=False),
    Column("expires_at", Text),
    Index(
        None,
        "expires_at",
        sqlite_where=text("expires_at IS NOT NULL"),
        postgresql_where=text("expires_at IS NOT NULL"),
    ),
    sqlite_with_rowid=False,
)

# A row per player who has played in a counted, finished club game.
results = Table(
    "results",
    metadata,
    Column("club", ForeignKey("clubs.id"), primary_key=True),
    Column("name_key", Text, primary_key=True),
    Column("game", ForeignKey("games.number", ondelete="CASCADE"), primary_key=True, index=True),
    Column("name", Text, nullable=False),
    Column("game_name", Text),
    Column("wins", Integer, nullable=False),
    Column("rank", Integer, nullable=False, server_default="0"),
    Column("total", BigInteger, nullable=False, server_default="0"),
    *_tally(),
    sqlite_with_rowid=False,
)

# A row per player of every club game, finished or not.
seats = Table(
    "seats",
    metadata,
    Column("game", ForeignKey("games.number", ondelete="CASCADE"), primary_key=True),
    Column("name_key", Text, primary_key=True),
    Column("club", ForeignKey("clubs.id"), nullable=False),
    Column("name", Text, nullable=False),
    Index(None, "club", "name_key", "name"),
    sqlite_with_rowid=False,
)

renames = Table(
    "renames",
    metadata,
    Column("number", Number, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("club", ForeignKey("clubs.id"), nullable=False),
    Column("from_key", Text, nullable=False),
    Column("from_name", Text, nullable=False),
    Column("to_name", Text, nullable=False),
    # Where the name ends up, when `to_name` is itself read as another.
    Column("person_key", Text, nullable=False),
    Column("person", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Index(None, "club", "from_key", unique=True),
)

# A club's named rules.
rule_sets = Table(
    "rule_sets",
    metadata,
    Column("number", Number, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("club", ForeignKey("clubs.id"), nullable=False),
    Column("name_key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Index(None, "club", "name_key", unique=True),
)

# The games that each spreadsheet added. An upload belongs to whichever club has its games.
uploaded_games = Table(
    "uploaded_games",
    metadata,
    Column("game", ForeignKey("games.number", ondelete="CASCADE"), primary_key=True),
    Column("upload", Text, nullable=False, index=True),
    Column("file_name", Text),
    Column("uploaded_at", Text),  # null for results that came in before uploads were recorded
    sqlite_with_rowid=False,
)

# What is left of a club that was erased or merged into another. A restore that brings the club
# back reads it, so that the last owner's key works and the keys that had been stopped do not.
ended_clubs = Table(
    "ended_clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner_digest", Text, nullable=False),
)
