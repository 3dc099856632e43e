"""The plugin's first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "risk_forecast",
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("summary_json", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"],
            ["course.id"],
            name=op.f("fk_risk_forecast_course_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("course_id", name=op.f("pk_risk_forecast")),
    )
    op.create_table(
        "risk_past_course",
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("past_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"],
            ["course.id"],
            name=op.f("fk_risk_past_course_course_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["past_id"], ["course.id"], name=op.f("fk_risk_past_course_past_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("course_id", "past_id", name=op.f("pk_risk_past_course")),
    )
    op.create_index(
        op.f("ix_risk_past_course_past_id"), "risk_past_course", ["past_id"], unique=False
    )
    op.create_table(
        "risk_past_table",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("students", sa.Integer(), nullable=False),
        sa.Column("pass_mark", sa.Float(), nullable=False),
        sa.Column("cohorts_json", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"],
            ["course.id"],
            name=op.f("fk_risk_past_table_course_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_risk_past_table")),
    )
    op.create_index(
        op.f("ix_risk_past_table_course_id"), "risk_past_table", ["course_id"], unique=False
    )
    op.create_table(
        "risk_student",
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("group", sa.String(), nullable=False),
        sa.Column("risk", sa.Float(), nullable=False),
        sa.Column("unit", sa.Integer(), nullable=False),
        sa.Column("percents", sa.JSON(), nullable=False),
        sa.Column("reasons_json", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["account.id"],
            name=op.f("fk_risk_student_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["course_id"], ["course.id"], name=op.f("fk_risk_student_course_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("course_id", "account_id", name=op.f("pk_risk_student")),
    )
    op.create_index(
        op.f("ix_risk_student_account_id"), "risk_student", ["account_id"], unique=False
    )
    op.create_index(
        op.f("ix_risk_student_course_id_risk"), "risk_student", ["course_id", "risk"], unique=False
    )
