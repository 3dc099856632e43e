"""The table of counts."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    submission = sa.ForeignKey("submission.id", ondelete="CASCADE")
    op.create_table(
        "magic_count",
        sa.Column("submission_id", sa.Integer(), submission, primary_key=True),
        sa.Column("numbers", sa.Float()),
    )
