"""Alembic runs this file to apply revisions, on the connection that `archive/schema.py` gives it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
