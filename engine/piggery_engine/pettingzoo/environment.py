"""A match behind PettingZoo's turn-by-turn interface. An observation is made from its seat's view alone."""

import json
import random
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, Protocol, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from piggery_engine.bots.custom import CustomBot
from piggery_engine.chance import Chance
from piggery_engine.codes import code_of
from piggery_engine.declare import Command
from piggery_engine.game import AnyGame, Sight
from piggery_engine.match import new_game
from piggery_engine.pettingzoo import drecksau, happy_pigs

Observation = dict[str, NDArray[Any]]


class _Encoding(Protocol):
    """A game in numbers. The length of each answer depends only on the number of seats."""

    def actions(self, view: Any, seat: int) -> list[Command | None]:
        """The command that each action stands for now, legal or not."""

    def features(self, view: Any, seat: int) -> Iterator[float]:
        """The view as numbers from 0 to 1."""


_ENCODINGS: dict[str, _Encoding] = {"drecksau": drecksau, "happy-pigs": happy_pigs}


def _encoding(game: AnyGame) -> _Encoding:
    if game.id not in _ENCODINGS:
        raise ValueError(f"{game.id} has no environment. Choose from: {', '.join(_ENCODINGS)}.")
    return _ENCODINGS[game.id]


def _legal_actions(game: AnyGame, view: object, seat: int, legal: Collection[str]) -> list[str | None]:
    """The code of each legal action, and None in place of every other."""
    codes = (code_of(command) if command else None for command in _encoding(game).actions(view, seat))
    return [code if code in legal else None for code in codes]


def _observation(game: AnyGame, view: object, seat: int, codes: list[str | None]) -> Observation:
    return {
        # Only a fortune can exceed its scale.
        "observation": np.fromiter(_encoding(game).features(view, seat), np.float32).clip(max=1),
        "action_mask": np.array([code is not None for code in codes], np.int8),
    }


def _code_of_action(codes: list[str | None], action: Any) -> str:
    if action not in range(len(codes)) or (code := codes[int(action)]) is None:
        raise ValueError(f"Action {action!r} is not legal now. Choose one whose `action_mask` is 1.")
    return code


class Environment(AECEnv):  # type: ignore[misc]
    """One agent for each seat. Seats that pick at the same time take turns, without seeing the picks.

    `match` is the game in progress. It holds every secret, so use it for records and not for training.
    """

    def __init__(
        self, game: str, seats: int | None = None, options: object = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be 'ansi' or None, not {render_mode!r}.")
        self.match = new_game(game, seats, options=options)
        self.metadata = {"name": f"{game}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode, self._options, self._seeds = render_mode, options, random.Random()
        self.possible_agents = [f"player_{seat}" for seat in range(self.match.seats)]
        self.agent_selection = self.possible_agents[0]
        features, mask = self.observe(self.agent_selection).values()
        self.action_spaces = {agent: spaces.Discrete(len(mask)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, features.shape, np.float32),
                action_mask=spaces.Box(0, 1, mask.shape, np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal as `new_game` does for the seed. `options` may hold its `setup` and `first_seat`."""
        if seed is not None:
            self._seeds.seed(int(seed))
        scripted = {name: (options or {}).get(name) for name in ("setup", "first_seat")}
        deal = str(self._seeds.getrandbits(128) if seed is None else seed)
        self.match = new_game(self.match.game, self.match.seats, seed=deal, options=self._options, **scripted)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.match.to_move[0]]

    def codes(self, agent: str) -> list[str | None]:
        """The code that each of the agent's actions would play now, or None if that action is not legal."""
        seat, match = self.possible_agents.index(agent), self.match
        legal = set(match.legal_codes(seat) if agent == self.agent_selection else ())
        return _legal_actions(match.game, match.view(seat), seat, legal)

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        return _observation(self.match.game, self.match.view(seat), seat, self.codes(agent))

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.match.play(self.possible_agents.index(agent), _code_of_action(self.codes(agent), action))
        if (result := self.match.result) is None:
            self.agent_selection = self.possible_agents[self.match.to_move[0]]
            return
        for standing in result.standings:
            agent = self.possible_agents[standing.seat]
            self.rewards[agent] = (standing.seat in result.winners) / len(result.winners)
            self.terminations[agent] = True
            self.infos[agent] = {"rank": standing.rank, "score": standing.score}
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The table as a spectator sees it, in the API's JSON."""
        return json.dumps(self.match.view_json()) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""


def env(
    game: str, seats: int | None = None, options: object = None, render_mode: str | None = None
) -> AECEnv:
    """An environment for the game. `seats` and `options` are those of `new_game`."""
    return OrderEnforcingWrapper(Environment(game, seats, options, render_mode))


def as_bot(policy: Callable[[Observation], SupportsIndex]) -> CustomBot:
    """Turn a function from an observation to an action into a bot for the arena, a Match or the client."""

    def bot(sight: Sight[Any, Any], chance: Chance) -> str:
        codes = _legal_actions(sight.game, sight.view, sight.seat, set(sight.legal_codes))
        return _code_of_action(codes, policy(_observation(sight.game, sight.view, sight.seat, codes)))

    return bot
