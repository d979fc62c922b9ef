"""Add where a deleted game's links lead, index games by when they began, and drop staged ones.

Releases at 0003 stored a long import in pieces, under a game whose status was "staged" until the
last of them. A server that was stopped meanwhile left it behind. Nobody was ever told its id.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("DELETE FROM games WHERE status = 'staged'")  # its other rows go with it
    op.create_index("ix_games_club_created_at_number", "games", ["club", "created_at", "number"])
    op.create_table(
        "deleted_games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("instead", sa.Text, nullable=False, index=True),
    )
