"""The sheet's own revision, forms as they were entered, and player ids that are never reused.

Also a session's standings, and more of a seat's result. A migration can't replay, so
`results_version` 0 marks every session for `sessions/refresh.py`, which fills those in.
"""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("edit", sa.Column("formdata", sa.JSON(), nullable=True))
    op.add_column(
        "session", sa.Column("sheet_revision", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.execute("UPDATE session SET sheet_revision = revision")
    op.add_column(
        "session", sa.Column("results_version", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("session", sa.Column("standings", sa.JSON(), nullable=False, server_default="[]"))
    for name in ("won", "never_played"):
        op.add_column(
            "seat", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("session", sa.Column("rematch_of", sa.String(), nullable=True))
    if op.get_bind().dialect.name == "sqlite":  # PostgreSQL's sequences never go back
        settings = {"sqlite_autoincrement": True}
        with op.batch_alter_table("player", recreate="always", table_kwargs=settings):
            pass
