from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import DTypeLike, NDArray

from ._batch import Batch, Flags, ObservationBatch
from ._bridge import SEED_LIMIT
from ._render import METADATA, render, require_render_mode
from .errors import UsageError
from .game import Game
from .policies import Opponent

Action = int | np.integer[Any]


class SubEnv(gymnasium.Env[NDArray[Any], Action]):
    """One env of a batch, with every method but `step`."""

    metadata = METADATA

    def __init__(self, batch: Batch, index: int, render_mode: str | None) -> None:
        self._batch, self._index = batch, index
        # Gymnasium's vector envs write their autoreset mode into this.
        self.metadata = dict(METADATA)
        self.render_mode = render_mode
        self.observation_space = batch.observation_space()
        self.action_space = batch.action_space()
        self.observation_layout = batch.layout
        self.game_options = batch.game_options

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        return self._after_reset(self._batch.reset_each({self._index: (seed, options)}), seed)

    def action_masks(self) -> Flags:
        """True for each legal action."""
        return self._batch.action_masks(self._index)

    def view(self) -> dict[str, Any]:
        """What the observer knows, as plain data."""
        return dict(self._batch.bridge.call("view", index=self._index))

    def describe(self, action: Action) -> str:
        return str(self._batch.bridge.call("describe", index=self._index, action=action))

    def state(self) -> NDArray[Any]:
        """Both seats' observations, by seat."""
        return self._batch.state(self._index)

    def clone_game(self) -> Game:
        """A copy of the game in play, hidden cards and all."""
        return self._batch.clone_games(self._index)[0]

    def opponent_index(self) -> int:
        """The place of this game's opponent, in the list that it was drawn from."""
        return int(self._batch.opponent_indices()[self._index])

    def render(self) -> Any:
        return render(self._batch.bridge, self._index, self.render_mode)

    def set_wrapper_attr(self, name: str, value: Any, *, force: bool = True) -> bool:
        if name in self._batch.option_names:
            advice = ", or to set_opponent" if name == "opponent" else ""
            raise UsageError(f"{name} can only be given when the env is made{advice}.")
        return super().set_wrapper_attr(name, value, force=force)

    def _after_reset(
        self, current: ObservationBatch, seed: int | None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        super().reset(seed=None if seed is None else int(seed))
        if self.render_mode == "human":
            self.render()
        observations, masks, players = current
        return observations[self._index], {
            "action_mask": masks[self._index],
            "player": int(players[self._index]),
        }


class Env(SubEnv):
    """One game, as `gymnasium.make` gives it. Every call returns new arrays.

    Observations are floats, because Stable-Baselines3 keeps normalised ones in the space's type.
    """

    def __init__(
        self, env_id: str, *, render_mode: str | None = None, dtype: DTypeLike = "float32", **options: Any
    ) -> None:
        require_render_mode(render_mode)
        super().__init__(Batch(env_id, 1, AutoresetMode.DISABLED, dtype, options), 0, render_mode)
        self._seeded_from: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        current = self._batch.reset(choose_seed(seed, self, self._seeded_from), options)
        result = self._after_reset(current, seed)
        self._seeded_from = self.np_random
        return result

    def step(self, action: Action) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        result = self._batch.step_one(action)
        if self.render_mode == "human":
            self.render()
        return result

    def set_opponent(self, opponent: Opponent) -> None:
        """It applies from the next reset on."""
        self._batch.set_opponent(opponent)

    def close(self) -> None:
        self._batch.close()


class SubEnvs:
    """The envs inside a vector env. Each is made when it is first needed, since there may be a million."""

    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        self._batch, self._render_mode = batch, render_mode
        self._made: dict[int, SubEnv] = {}

    def select(self, indices: Iterable[int] | None = None) -> list[SubEnv]:
        every = range(self._batch.count)
        return [self._get(every[index]) for index in (every if indices is None else indices)]

    def print_if_human(self) -> None:
        if self._render_mode == "human":
            for env in self.select():
                env.render()

    def _get(self, index: int) -> SubEnv:
        if index not in self._made:
            self._made[index] = SubEnv(self._batch, index, self._render_mode)
        env, seed = self._made[index], self._batch.seeds[index]
        if seed != env._np_random_seed:
            gymnasium.Env.reset(env, seed=seed)
        return env


def choose_seed(seed: int | None, env: Env | VectorEnv[Any, Any, Any], seeded_from: object) -> int | None:
    """Gymnasium expects `np_random` to decide the episodes, so Node is seeded from each new one."""
    if seed is not None or env.np_random is seeded_from:
        return seed
    # The seed is -1 for a generator that the user assigned.
    return env.np_random_seed if env.np_random_seed != -1 else int(env.np_random.integers(SEED_LIMIT))
