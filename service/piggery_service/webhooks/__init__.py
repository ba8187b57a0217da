"""Webhooks: signed messages that tell the operator's server what happens."""
