"""Saving the embedded Redis and its SQLite archive in one file, and restoring them from it."""
