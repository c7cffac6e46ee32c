from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._batch import RENDER_MODES, Batch, Finals, Flags, Frames
from ._protocol import Bytes
from .errors import UsageError

_MODES = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)


class VectorEnv(gymnasium.vector.VectorEnv[Bytes, ArrayLike, NDArray[Any]]):
    """Many games in one Node process, as `gymnasium.make_vec` gives them. Every call returns new arrays.

    The default mode is Gymnasium's, which its observation wrappers insist on.
    """

    def __init__(
        self,
        env_id: str,
        num_envs: int,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        mode = next((mode for mode in _MODES if autoreset_mode in (mode, mode.value)), None)
        if mode is None:
            raise UsageError(f"autoreset_mode must be 'NextStep' or 'SameStep', not {autoreset_mode!r}.")
        self._mode = mode
        self._batch = Batch(env_id, num_envs, mode, render_mode, options)
        self.metadata = {"render_modes": RENDER_MODES, "autoreset_mode": mode}
        self.render_mode = render_mode
        self.num_envs = self._batch.count
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_layout = self._batch.layout

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, dict[str, Any]]:
        """Env i plays what a single env seeded with `seed + i` plays."""
        frames = self._batch.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self.closed = False
        return frames.observations, self._infos(frames)

    def step(self, actions: ArrayLike) -> tuple[Bytes, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        if self._mode is AutoresetMode.SAME_STEP:
            frames, finals = self._batch.step_with_finals(actions)
            endings = self._final_infos(frames, finals)
        else:
            frames = self._batch.step(actions)
            endings = _illegal_infos(frames)
        infos = self._infos(frames) | endings
        return frames.observations, frames.rewards, frames.terminated, frames.truncated, infos

    def action_masks(self) -> Flags:
        """A row for each env, True for each legal action."""
        return self._batch.action_masks()

    def view(self, index: int) -> dict[str, Any]:
        """What that env's observer knows, as plain data."""
        view: dict[str, Any] = self._batch.bridge.call("view", index=index)
        return view

    def render(self) -> Any:
        texts = tuple(self._batch.render(index) for index in range(self.num_envs))
        return texts if self.render_mode == "ansi" else None

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also calls this when it collects an env whose constructor raised.
        if hasattr(self, "_batch"):
            self._batch.bridge.close()

    def _infos(self, frames: Frames) -> dict[str, Any]:
        present = np.ones(self.num_envs, np.bool_)
        return _with_presence(present, action_mask=frames.masks, player=frames.players)

    def _final_infos(self, frames: Frames, finals: Finals) -> dict[str, Any]:
        if len(finals.rows) == 0:
            return {}
        ended = frames.terminated | frames.truncated
        observations = np.full(self.num_envs, None, object)
        observations[finals.rows] = np.fromiter(finals.observations, object, len(finals.rows))
        masks, players = np.zeros_like(frames.masks), np.zeros_like(frames.players)
        masks[finals.rows], players[finals.rows] = finals.masks, finals.players
        info = _with_presence(ended, action_mask=masks, player=players) | _illegal_infos(frames)
        return _with_presence(ended, final_obs=observations, final_info=info)


def _with_presence(present: Flags, **values: Any) -> dict[str, Any]:
    """In Gymnasium, `infos["_key"]` says which envs have a value in `infos["key"]`."""
    return values | {f"_{key}": present.copy() for key in values}


def _illegal_infos(frames: Frames) -> dict[str, Any]:
    return _with_presence(frames.illegal, illegal_action=frames.illegal) if frames.illegal.any() else {}
