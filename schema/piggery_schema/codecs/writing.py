"""Writes declared types as JSON. The serializers are in the engine, whose library writes the same JSON."""

from piggery_engine.serialization import to_json, write

__all__ = ["to_json", "write"]
