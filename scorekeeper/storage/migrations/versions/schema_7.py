"""A session's kitty, and which seats are in a team or a knock-out.

The seats' new columns are copies, which the replay after the migration fills in.
"""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    for name in ("kitty_pays", "kitty_fee"):
        op.add_column("session", sa.Column(name, sa.String(), nullable=False, server_default=""))
    no = sa.false()
    op.add_column("seat", sa.Column("knock_out", sa.Boolean(), nullable=False, server_default=no))
    op.add_column("seat", sa.Column("team", sa.Integer()))
    op.drop_index("ix_session_summary", "session")
    summed = ["binned", "counts_as", "variant", "date", "rounds", "unit_value", "kitty_pays", "id"]
    op.create_index("ix_session_summary", "session", ["group_id", "finished", "saved_at", *summed])
