"""Which totals are penalties or from part of a session, and an own game's former names.

The seats' new columns are copies, which the replay after the migration fills in.
"""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    no = sa.false()
    op.add_column("seat", sa.Column("penalties", sa.Boolean(), nullable=False, server_default=no))
    op.add_column("seat", sa.Column("attendance", sa.Integer(), nullable=False, server_default="0"))
    names = sa.Column("former_names", sa.JSON(), nullable=False, server_default="[]")
    op.add_column("variant", names)
