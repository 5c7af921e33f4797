"""Run by Alembic, on the connection that `schema.upgrade` hands it."""

from alembic import context

from scorekeeper.book.database import db

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=db.metadata,
    render_as_batch=True,
)
context.run_migrations()
