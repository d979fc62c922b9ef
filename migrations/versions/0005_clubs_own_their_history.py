"""Add named rules, uploads and archives, and make links lead only forward."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from msgspec import msgpack

revision = "0005"
down_revision = "0004"

Number = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _lead_links_forward()
    _add_rule_sets()
    _add_uploads()
    _count_turns_by_their_dice()
    op.add_column("games", sa.Column("origin", sa.Text))
    op.create_table(
        "ended_clubs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner_digest", sa.Text, nullable=False),
    )


def _lead_links_forward() -> None:
    """A deleted game's id could lead to the game before it, which its holder was never given.

    The direction was not stored. A link can lead back only to a game whose rematch was deleted, so
    links to such games go, unless the deleted game's own key shows that they lead forward.
    """
    op.execute(
        """
        DELETE FROM deleted_games
        WHERE EXISTS (
            SELECT 1 FROM games JOIN events ON events.game = games.number
            WHERE games.id = deleted_games.instead AND events.event LIKE '%"rematch_deleted"}'
        ) AND NOT EXISTS (
            SELECT 1 FROM keys
            JOIN grants ON grants.key = keys.number JOIN games ON games.number = grants.game
            WHERE keys.game = deleted_games.id AND games.id = deleted_games.instead
        )
        """
    )
    op.drop_table("grants")  # which games a key scores now follows from `games.rematch_of`


def _add_rule_sets() -> None:
    op.create_table(
        "rule_sets",
        sa.Column("number", Number, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("created_at", sa.Text, nullable=False),
    )
    op.create_index("ix_rule_sets_club_name_key", "rule_sets", ["club", "name_key"], unique=True)


def _add_uploads() -> None:
    """The old results that are here become one upload. Those that had no time get their day.

    A day was stored as noon in UTC, or as midnight if the spreadsheet wrote it so.
    """
    op.add_column("games", sa.Column("day", sa.Text))
    op.create_table(
        "uploaded_games",
        sa.Column(
            "game", Number, sa.ForeignKey("games.number", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("upload", sa.Text, nullable=False, index=True),
        sa.Column("file_name", sa.Text),
        sa.Column("uploaded_at", sa.Text),
        sqlite_with_rowid=False,
    )
    is_old_result = """EXISTS (
        SELECT 1 FROM events WHERE events.game = games.number AND events.version = 2
        AND events.event LIKE '{"type"_"declare_result"%'
    )"""
    at_midnight = f"created_at LIKE '%T00_00_00.000Z' AND {is_old_result}"
    op.execute(
        "UPDATE events SET at = replace(at, 'T00', 'T12') "
        f"WHERE version <= 2 AND game IN (SELECT number FROM games WHERE {at_midnight})"
    )
    op.execute(
        f"UPDATE games SET created_at = replace(created_at, 'T00', 'T12') WHERE {at_midnight}"
    )
    op.execute(
        "UPDATE games SET day = substr(created_at, 1, 10) "
        f"WHERE created_at LIKE '%T12_00_00.000Z' AND {is_old_result}"
    )
    op.execute(
        "INSERT INTO uploaded_games (game, upload) "
        f"SELECT number, 'earlier' FROM games WHERE club IS NOT NULL AND {is_old_result}"
    )


def _count_turns_by_their_dice() -> None:
    """Luck and hot dice are told only where the dice were entered, so the tallies count that."""
    for table in "sheet", "results":
        for name in "luck_rolls", "turns_with_dice":
            op.add_column(table, sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    connection = op.get_bind()
    for game in connection.scalars(sa.text("SELECT DISTINCT game FROM sheet")).all():
        _count_turns_of(connection, game)


def _count_turns_of(connection: sa.Connection, game: int) -> None:
    def run(statement: str, *rows: dict[str, object]) -> Any:
        return connection.execute(sa.text(statement), [{"game": game, **r} for r in rows or [{}]])

    turns = []
    for line, player, scored in run(
        "SELECT line, player, scored FROM sheet WHERE game = :game AND turns = 1"
    ).all():
        # The fields of a turn in format 2.
        outcome, _, taken_over, _, declared, _, whole_rolls, _, rolls = msgpack.decode(scored)[4:13]
        luck_rolls = 0 if declared or outcome == "won" else whole_rolls
        with_dice = int(bool(rolls or taken_over))
        turns.append({"line": line, "player": player, "rolls": luck_rolls, "dice": with_dice})
    if not turns:
        return
    counts = "luck_rolls = :rolls, turns_with_dice = :dice"
    run(f"UPDATE sheet SET {counts} WHERE game = :game AND line = :line", *turns)

    # A result names its player, and the last state has each player's id after the name's digest.
    state = run("SELECT state FROM events WHERE game = :game ORDER BY version DESC LIMIT 1").one()
    texts = run("SELECT digest, text FROM texts WHERE game = :game")
    names = {bytes(digest): text for digest, text in texts}
    for digest, player, *_ in msgpack.decode(state[0])[2]:
        own = [turn for turn in turns if turn["player"] == player]
        every_roll = all(turn["rolls"] for turn in own)
        rolls, dice = (sum(turn[count] for turn in own) for count in ("rolls", "dice"))
        run(
            f"UPDATE results SET {counts}, luck_sum = luck_sum * :sound "
            "WHERE game = :game AND name = :name",
            {"name": names[digest], "rolls": rolls * every_roll, "dice": dice}
            | {"sound": int(every_roll)},
        )
