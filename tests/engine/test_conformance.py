"""The conformance suite, on the built-in games."""

from piggery_schema.conformance.test_games import *  # noqa: F403
