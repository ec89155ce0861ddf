"""Imports and their uploads, the game that a session counts as, and where it came from."""

import re

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    _create_imports()
    _create_uploads()
    with op.batch_alter_table("session") as session:
        session.add_column(sa.Column("counts_as", sa.String(), nullable=False, server_default=""))
        session.add_column(sa.Column("saves", sa.String(), nullable=False, server_default=""))
        session.add_column(sa.Column("import_id", sa.Integer()))
        session.add_column(sa.Column("file_name", sa.String()))
        session.add_column(sa.Column("tab_digest", sa.String()))
        session.add_column(
            sa.Column("date_assumed", sa.Boolean(), nullable=False, server_default=sa.false())
        )
        session.create_foreign_key(op.f("fk_session_import_id"), "import", ["import_id"], ["id"])
    op.execute("UPDATE session SET counts_as = game")
    is_set, name = sa.text("import_id IS NOT NULL"), op.f("ix_session_import_id")
    op.create_index(name, "session", ["import_id"], sqlite_where=is_set, postgresql_where=is_set)
    op.drop_index("ix_session_summary", "session")
    summed = ["binned", "counts_as", "variant", "date", "rounds", "unit_value", "id"]
    op.create_index("ix_session_summary", "session", ["group_id", "finished", "saved_at", *summed])
    _mark_those_from_spreadsheets()


def _create_imports() -> None:
    op.create_table(
        "import",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("added", "unchanged")),
        *(
            sa.Column(n, sa.JSON(), nullable=False)
            for n in ("files", "replaced", "taken", "declined")
        ),
        sa.ForeignKeyConstraint(["group_id"], ["player_group.id"], name=op.f("fk_import_group_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_import")),
        sa.UniqueConstraint("group_id", "key", name=op.f("uq_import_group_id_key")),
    )


def _create_uploads() -> None:
    op.create_table(
        "upload",
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("formdata", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["player_group.id"], name=op.f("fk_upload_group_id")),
        sa.PrimaryKeyConstraint("token", name=op.f("pk_upload")),
    )
    op.create_table(
        "uploaded_file",
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["token"], ["upload.token"], name=op.f("fk_uploaded_file_token"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token", "number", name=op.f("pk_uploaded_file")),
    )


def _mark_those_from_spreadsheets() -> None:
    """Only the form of their `origin` told them from the others."""
    connection = op.get_bind()
    plain = connection.execute(sa.text("SELECT id, origin FROM session WHERE game = 'plain'"))
    if ids := [{"id": row.id} for row in plain if re.fullmatch(r"[0-9a-f]{24}-\d+", row.origin)]:
        connection.execute(sa.text("UPDATE session SET file_name = '' WHERE id = :id"), ids)
