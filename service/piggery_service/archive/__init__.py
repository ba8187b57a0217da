"""The archive: the SQL database that keeps matches for good. Redis holds what is being played."""
