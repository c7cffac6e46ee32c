from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._batch import Batch, Flags
from ._render import METADATA, render, require_render_mode
from .errors import UsageError
from .game import Game

# The class works without PettingZoo. Its wrappers only check the base class.
if not TYPE_CHECKING and find_spec("pettingzoo"):
    from pettingzoo import AECEnv as _Base
else:
    _Base = object

Observation = dict[str, NDArray[Any]]

_AGENTS = ("player_0", "player_1")


class AECEnv(_Base):
    """Both seats of one game, in PettingZoo's agent-environment cycle. One may act many times running."""

    def __init__(self, env_id: str, *, render_mode: str | None = None, **options: Any) -> None:
        if fixed := options.keys() & {"opponent", "seat"}:
            raise UsageError(f"An AECEnv hands you both seats. Drop the option {min(fixed)}.")
        self.render_mode = require_render_mode(render_mode)
        dtype = options.pop("dtype", "uint8")
        self._batch = Batch(env_id, 1, AutoresetMode.DISABLED, dtype, options | {"opponent": "self"})
        self.metadata = METADATA | {"name": env_id, "is_parallelizable": False}
        self.possible_agents = list(_AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: self._batch.action_space() for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._batch.observation_space(),
                action_mask=spaces.Box(0, 1, (int(self.action_spaces[agent].n),), np.int8),
            )
            for agent in _AGENTS
        }
        self.state_space = batch_space(self._batch.observation_space(), len(_AGENTS))
        self.observation_layout = self._batch.layout

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # PettingZoo's own test of the interface passes {"options": 1}. Any other unknown key is refused.
        options = {key: value for key, value in (options or {}).items() if key != "options"}
        observations, _, players = self._batch.reset(seed, options)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._select_agent(int(players[0]), observations[0])

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Acts for `agent_selection`. Once the game has ended, each agent takes one last step with None."""
        self._require_agents()
        actor = self.agent_selection
        if self.terminations[actor] or self.truncations[actor]:
            self._remove_agent(actor, action)
            return
        observation, reward, terminated, truncated, info = self._batch.step_one(action)
        if terminated or truncated:
            # The games are zero-sum, and pay only at the end.
            self.rewards = {agent: reward if agent == actor else 0.0 - reward for agent in _AGENTS}
            self._cumulative_rewards = dict(self.rewards)
            self.terminations = dict.fromkeys(_AGENTS, terminated)
            self.truncations = dict.fromkeys(_AGENTS, truncated)
            if "illegal_action" in info:
                self.infos[actor] = {"illegal_action": True}
        self._select_agent(info["player"], observation)

    def observe(self, agent: str) -> Observation:
        """The waiting agent's mask is all zero, since the mover's options would give its cards away."""
        mask = self.action_masks().astype(np.int8)
        if agent == self._observer:
            return {"observation": self._observation.copy(), "action_mask": mask}
        return {"observation": self.state()[_seat_of(agent)], "action_mask": np.zeros_like(mask)}

    def state(self) -> NDArray[Any]:
        """Both agents' observations, by seat, for a central critic."""
        return self._batch.state(0)

    def clone_game(self) -> Game:
        """A copy of the game in play, hidden cards and all."""
        return self._batch.clone_games(0)[0]

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        self._require_agents()
        agent = self.agent_selection
        observation = self.observe(agent) if observe else None
        ending = self.terminations[agent], self.truncations[agent]
        return observation, self._cumulative_rewards[agent], *ending, self.infos[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        if not hasattr(self, "agent_selection"):
            raise UsageError("Call reset() first.")
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def action_masks(self) -> Flags:
        """True for each of the mover's legal actions."""
        return self._batch.action_masks(0)

    def view(self, agent: str) -> dict[str, Any]:
        """What that agent knows, as plain data."""
        return dict(self._batch.bridge.call("view", index=0, player=_seat_of(agent)))

    def render(self) -> Any:
        return render(self._batch.bridge, 0, self.render_mode)

    def close(self) -> None:
        self._batch.close()

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "AECEnv":
        return self

    def _select_agent(self, player: int, observation: NDArray[Any]) -> None:
        self.agent_selection = self._observer = _AGENTS[player]
        self._observation = observation
        if self.render_mode == "human":
            self.render()

    def _remove_agent(self, agent: str, action: object) -> None:
        if action is not None:
            raise UsageError(f"The game has ended, so the only action left for {agent} is None.")
        self.agents.remove(agent)
        for values in (self.terminations, self.truncations, self._cumulative_rewards, self.infos):
            del values[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]

    def _require_agents(self) -> None:
        if not self.agents:
            raise UsageError("No game is in play. Call reset() to start one.")


def _seat_of(agent: str) -> int:
    if agent not in _AGENTS:
        raise UsageError(f"The agents are 'player_0' and 'player_1', not {agent!r}.")
    return _AGENTS.index(agent)
