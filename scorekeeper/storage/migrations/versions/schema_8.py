"""Tournaments, their entrants and spectators, and a session's place in one.

The seats' new column is a copy, which the replay after the migration fills in.
"""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    _create_tournaments()
    _create_entrants_and_spectators()
    no = sa.false()
    with op.batch_alter_table("session") as session:
        session.add_column(sa.Column("tournament_id", sa.String()))
        for name in ("series", "table_number"):
            session.add_column(sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
        session.add_column(sa.Column("closed", sa.Boolean(), nullable=False, server_default=no))
        session.create_foreign_key(
            op.f("fk_session_tournament_id"), "tournament", ["tournament_id"], ["id"]
        )
    is_set = sa.text("tournament_id IS NOT NULL")
    op.create_index(
        op.f("ix_session_tournament_id_revision"),
        "session",
        ["tournament_id", "revision"],
        sqlite_where=is_set,
        postgresql_where=is_set,
    )
    op.add_column(
        "seat", sa.Column("games_break_ties", sa.Boolean(), nullable=False, server_default=no)
    )
    op.add_column(
        "import", sa.Column("tournaments", sa.Integer(), nullable=False, server_default="0")
    )


def _create_tournaments() -> None:
    texts = "id", "origin", "title", "game", "counts_as", "variant", "key", "saves"
    op.create_table(
        "tournament",
        *(sa.Column(name, sa.String(), nullable=False) for name in texts),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("group_id", "series")),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("options", "settings")),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("import_id", sa.Integer()),
        _reference("tournament", "group_id", "player_group"),
        _reference("tournament", "import_id", "import"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournament")),
        sa.UniqueConstraint("group_id", "origin", name=op.f("uq_tournament_group_id_origin")),
        sa.UniqueConstraint("key", name=op.f("uq_tournament_key")),
    )


def _create_entrants_and_spectators() -> None:
    op.create_table(
        "entrant",
        sa.Column("tournament_id", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("paid", "playing")),
        _reference("entrant", "tournament_id", "tournament"),
        _reference("entrant", "player_id", "player"),
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name=op.f("pk_entrant")),
    )
    op.create_index(op.f("ix_entrant_player_id"), "entrant", ["player_id"])
    op.create_table(
        "spectator",
        *(sa.Column(name, sa.String(), nullable=False) for name in ("phone", "tournament_id")),
        _reference("spectator", "tournament_id", "tournament"),
        sa.PrimaryKeyConstraint("phone", "tournament_id", name=op.f("pk_spectator")),
    )


def _reference(table: str, column: str, other: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{other}.id"], name=op.f(f"fk_{table}_{column}"))
