"""Run by Alembic, on the connection that `schema.upgrade` hands it."""

from alembic import context

from scorekeeper.book.models import GameRow

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=GameRow.metadata,
    render_as_batch=True,
)
context.run_migrations()
