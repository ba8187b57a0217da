"""Converts between JSON and the contract's types."""
