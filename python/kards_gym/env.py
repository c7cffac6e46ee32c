from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode

from ._batch import RENDER_MODES, Batch, Flags
from ._protocol import Bytes


class Env(gymnasium.Env[Bytes, int | np.integer[Any]]):
    """One game, as `gymnasium.make` gives it. Every call returns new arrays."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, env_id: str, *, render_mode: str | None = None, **options: Any) -> None:
        self._batch = Batch(env_id, 1, AutoresetMode.DISABLED, render_mode, options)
        self.render_mode = render_mode
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()
        self.observation_layout = self._batch.layout

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, dict[str, Any]]:
        frames = self._batch.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        if self.render_mode == "human":
            self.render()
        return frames.observations[0], {"action_mask": frames.masks[0], "player": int(frames.players[0])}

    def step(self, action: int | np.integer[Any]) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        result = self._batch.step_one(action)
        if self.render_mode == "human":
            self.render()
        return result

    def action_masks(self) -> Flags:
        """True for each legal action."""
        return self._batch.action_masks().reshape(-1)

    def view(self) -> dict[str, Any]:
        """What the observer knows, as plain data."""
        view: dict[str, Any] = self._batch.bridge.call("view", index=0)
        return view

    def describe(self, action: int | np.integer[Any]) -> str:
        text: str = self._batch.bridge.call("describe", index=0, action=action)
        return text

    def render(self) -> Any:
        return self._batch.render(0)

    def close(self) -> None:
        self._batch.bridge.close()
