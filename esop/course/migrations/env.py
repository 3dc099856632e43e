"""Alembic runs this for `Database.migrate`, which hands in the connection."""

from alembic import context

from esop.course.tables import Setting

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Setting.metadata,
    version_table=context.config.attributes["ledger"],
    render_as_batch=True,
)
context.run_migrations()
