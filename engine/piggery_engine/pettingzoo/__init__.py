"""Drecksau and Happy Pigs as PettingZoo environments, for training agents. They need `piggery[rl]`."""

try:
    from piggery_engine.pettingzoo.environment import Environment, as_bot, env
except ModuleNotFoundError as error:
    error.add_note('The environments need an extra: pip install "piggery[rl]"')
    raise

__all__ = ["Environment", "as_bot", "env"]
