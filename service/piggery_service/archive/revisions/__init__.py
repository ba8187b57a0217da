"""Alembic's environment. The service applies the revisions itself, as it starts."""
