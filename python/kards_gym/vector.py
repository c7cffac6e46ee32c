from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._batch import Batch, Flags, ObservationBatch, Step
from ._render import METADATA, require_render_mode
from .env import SubEnvs, choose_seed
from .errors import UsageError
from .game import GameBatch
from .policies import Opponent

StepResult = tuple[NDArray[Any], NDArray[np.float32], Flags, Flags, dict[str, Any]]


class VectorEnv(gymnasium.vector.VectorEnv[NDArray[Any], ArrayLike, NDArray[Any]]):
    """Many games in one Node process, as `gymnasium.make_vec` gives them. Every call returns new arrays."""

    def __init__(
        self,
        env_id: str,
        num_envs: int,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        dtype: DTypeLike = "uint8",
        **options: Any,
    ) -> None:
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            modes = [mode.value for mode in AutoresetMode]
            raise UsageError(f"autoreset_mode must be one of {modes}, not {autoreset_mode!r}.") from None
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = require_render_mode(render_mode)
        self._batch = Batch(env_id, num_envs, self.autoreset_mode, dtype, options)
        self._envs = SubEnvs(self._batch, render_mode)
        self._seeded_from: np.random.Generator | None = None
        self.num_envs = self._batch.count
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_layout = self._batch.layout

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Env i is seeded with `seed + i`, or `seed[i]`. `options["reset_mask"]` says which envs to reset."""
        options = dict(options or {})
        mask = options.pop("reset_mask", None)
        if isinstance(seed, list | tuple | range | np.ndarray):
            current = self._reset_each(seed, mask, options)
        elif not isinstance(seed, int | np.integer | None):
            raise UsageError(f"A seed must be a whole number, or a list with one for each env, not {seed!r}.")
        elif mask is not None:
            seeds = [None if seed is None else int(seed) + index for index in range(self.num_envs)]
            current = self._reset_each(seeds, mask, options)
        else:
            current = self._batch.reset(choose_seed(seed, self, self._seeded_from), options)
            super().reset(seed=None if seed is None else int(seed))
        self._seeded_from, self.closed = self.np_random, False
        return current.observations, self._infos(current)

    def step(self, actions: ArrayLike) -> StepResult:
        return self._result(self._batch.step(actions))

    def send(self, actions: ArrayLike) -> None:
        """Starts a step and returns at once, so that Python can work while Node does."""
        self._batch.send(actions)

    def recv(self) -> StepResult:
        """Waits for the step that `send` started, and returns what `step` would."""
        return self._result(self._batch.recv())

    def set_opponent(self, opponent: Opponent) -> None:
        """Games in progress keep their opponents, and each env's next game draws from these."""
        self._batch.set_opponent(opponent)

    def opponent_indices(self) -> NDArray[np.int64]:
        """The place of each game's opponent, in the list that it was drawn from."""
        return self._batch.opponent_indices()

    def state(self) -> NDArray[Any]:
        """Both seats' observations, by env and then by seat."""
        return self._batch.state()

    def clone_games(self) -> GameBatch:
        """Copies of the games in play, hidden cards and all."""
        return self._batch.clone_games()

    def action_masks(self) -> Flags:
        """A row for each env, True for each legal action."""
        return self._batch.action_masks()

    def view(self, index: int) -> dict[str, Any]:
        """What that env's observer knows, as plain data."""
        return dict(self._batch.bridge.call("view", index=index))

    def render(self) -> Any:
        return self.call("render")

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Calls a method of each env, or reads an attribute."""
        found = (getattr(env, name) for env in self._envs.select())
        return tuple(value(*args, **kwargs) if callable(value) else value for value in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """A list or tuple has a value for each env. Anything else is set on all of them."""
        values = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(values) != self.num_envs:
            raise UsageError(f"Expected {self.num_envs} values of {name}, not {len(values)}.")
        for env, value in zip(self._envs.select(), values, strict=True):
            env.set_wrapper_attr(name, value)

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also calls this when it collects an env whose constructor raised.
        if hasattr(self, "_batch"):
            self._batch.close()

    def _result(self, step: Step) -> StepResult:
        endings = (
            _final_infos(step) if self.autoreset_mode is AutoresetMode.SAME_STEP else _illegal_infos(step)
        )
        infos = self._infos(step.current) | endings
        return step.current.observations, step.rewards, step.terminated, step.truncated, infos

    def _reset_each(self, seeds: Any, mask: ArrayLike | None, options: dict[str, Any]) -> ObservationBatch:
        mask = np.ones(self.num_envs, np.bool_) if mask is None else np.asarray(mask)
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise UsageError(
                f"reset_mask must be {self.num_envs} booleans, not {mask.dtype} of shape {mask.shape}."
            )
        if len(seeds) != self.num_envs:
            raise UsageError(f"Expected {self.num_envs} seeds, not {len(seeds)}.")
        return self._batch.reset_each(
            {index: (seeds[index], options) for index in np.flatnonzero(mask).tolist()}
        )

    def _infos(self, current: ObservationBatch) -> dict[str, Any]:
        self._envs.print_if_human()
        return _with_presence(
            np.ones(self.num_envs, np.bool_), action_mask=current.masks, player=current.players
        )


def _with_presence(present: Flags, **values: Any) -> dict[str, Any]:
    """In Gymnasium, `infos["_key"]` says which envs have a value in `infos["key"]`."""
    return values | {f"_{key}": present.copy() for key in values}


def _illegal_infos(step: Step) -> dict[str, Any]:
    return _with_presence(step.illegal, illegal_action=step.illegal) if np.count_nonzero(step.illegal) else {}


def _final_infos(step: Step) -> dict[str, Any]:
    ended, final = step.terminated | step.truncated, step.final
    if len(final.players) == 0:
        return {}
    rows = ended.nonzero()[0]
    # An empty array of objects holds None.
    observations = np.empty(len(ended), object)
    observations[rows] = np.fromiter(final.observations, object, len(rows))
    masks, players = np.zeros(step.current.masks.shape, np.int8), np.zeros(len(ended), np.int64)
    masks[rows], players[rows] = final.masks, final.players
    info = _with_presence(ended, action_mask=masks, player=players) | _illegal_infos(step)
    return _with_presence(ended, final_obs=observations, final_info=info)
