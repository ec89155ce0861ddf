"""Groups may share a name, may come from open sign-up, and never get a deleted one's number."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    with op.batch_alter_table("player_group", table_kwargs={"sqlite_autoincrement": True}) as group:
        group.drop_constraint(op.f("uq_player_group_name"), type_="unique")
        group.add_column(sa.Column("signed_up_at", sa.DateTime(timezone=True)))
