"""The environments in one Node process, which each of the public interfaces is a face on."""

import struct
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from ._protocol import HEADER_SIZE, Bridge, Bytes, encode_action, encode_actions, encode_call
from .errors import IllegalActionWarning, UsageError

Flags = NDArray[np.bool_]
Masks = NDArray[np.int8]

RENDER_MODES = ["ansi", "human"]

_ONE_ROW = struct.Struct("<f???B")
_INT8 = np.dtype(np.int8)


class Field(TypedDict):
    """One value of an observation. Networks do well to divide it by `scale`."""

    name: str
    low: int
    high: int
    scale: int
    description: str


class Frames(NamedTuple):
    rewards: NDArray[np.float32]
    terminated: Flags
    truncated: Flags
    illegal: Flags
    players: Bytes
    observations: Bytes
    masks: Masks


class Finals(NamedTuple):
    """The last frames of the episodes that a step ended, and the rows that they were in."""

    rows: NDArray[np.intp]
    observations: Bytes
    masks: Masks
    players: Bytes


class Batch:
    def __init__(
        self,
        env_id: str,
        count: int,
        mode: AutoresetMode,
        render_mode: str | None,
        options: Mapping[str, Any],
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise UsageError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}.")
        self._render_mode = render_mode
        self._opening = {"id": env_id, "count": count, "autoreset": mode.value, "options": options}
        # A process that is started again must find the same files by their relative paths.
        self._folder = Path.cwd()
        self._is_bulk = count != 1
        self._has_warned = False
        self._masks: Masks | None = None
        shape = self._open()

        self.count = int(count)
        self.layout: list[Field] = shape["observationLayout"]
        self._action_count: int = shape["actionCount"]
        self._observations_at = HEADER_SIZE + self.count * _ONE_ROW.size
        self._masks_at = self._observations_at + self.count * len(self.layout)
        self._size = self._masks_at + self.count * self._action_count

    def observation_space(self) -> spaces.Box:
        low, high = np.array([(field["low"], field["high"]) for field in self.layout], np.uint8).T
        return spaces.Box(low, high, dtype=np.uint8)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(self._action_count)

    def reset(self, seed: int | None, options: Mapping[str, Any] | None) -> Frames:
        if not isinstance(seed, int | np.integer | None):
            raise UsageError(f"A seed is one whole number, and env i gets seed + i. It cannot be {seed!r}.")
        if self.bridge.why_closed is not None:
            self._open()
        [message] = self.bridge.exchange(encode_call("reset", seed=seed, options=options), self._size)
        return self._read_frames(message)

    def step(self, actions: ArrayLike) -> Frames:
        [message] = self.bridge.exchange(encode_actions(actions, self.count), self._size)
        return self._read_frames(message)

    def step_with_finals(self, actions: ArrayLike) -> tuple[Frames, Finals]:
        """`step` for the same-step mode."""
        message, ends = self.bridge.exchange(encode_actions(actions, self.count), self._size, replies=2)
        frames = self._read_frames(message)
        size = len(self.layout)
        table = ends[HEADER_SIZE:].reshape(-1, size + self._action_count + 1)
        rows = np.flatnonzero(frames.terminated | frames.truncated)
        return frames, Finals(rows, table[:, :size], table[:, size:-1].view(_INT8), table[:, -1])

    def step_one(self, action: object) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        """`step` for a single env, in which making seven arrays would take longer than the step itself."""
        [message] = self.bridge.exchange(encode_action(action), self._size)
        reward, terminated, truncated, illegal, player = _ONE_ROW.unpack_from(message, HEADER_SIZE)
        mask = self._masks = message[self._masks_at :].view(_INT8)
        info = {"action_mask": mask, "player": player}
        if illegal:
            info["illegal_action"] = True
            self._warn_once()
        return message[self._observations_at : self._masks_at], reward, terminated, truncated, info

    def action_masks(self) -> Flags:
        if self._masks is None:
            raise UsageError("Call reset() first.")
        return self._masks.reshape(self.count, -1).astype(bool)

    def render(self, index: int, player: int | None = None) -> str | None:
        """What Gymnasium's `render` gives, or prints, in our render mode."""
        if self._render_mode is None:
            warnings.warn("render() needs render_mode='ansi' or 'human' when the env is made.", stacklevel=3)
            return None
        text: str = self.bridge.call("render", index=index, player=player)
        if self._render_mode == "ansi":
            return text
        print(text)
        return None

    def _open(self) -> Any:
        self.bridge = Bridge(bulk=self._is_bulk, folder=self._folder)
        try:
            return self.bridge.call("open", **self._opening)
        except BaseException:
            self.bridge.close("it failed to start")
            raise

    def _read_frames(self, message: Bytes) -> Frames:
        count = self.count
        flags_at = HEADER_SIZE + 4 * count
        players_at = self._observations_at - count
        terminated, truncated, illegal = message[flags_at:players_at].view(np.bool_).reshape(3, count)
        self._masks = message[self._masks_at :].view(_INT8).reshape(count, -1)
        if not self._has_warned and illegal.any():
            self._warn_once()
        # The small ones are copied, so that a list of rewards does not keep every observation alive.
        return Frames(
            message[HEADER_SIZE:flags_at].view("<f4").copy(),
            terminated.copy(),
            truncated.copy(),
            illegal.copy(),
            message[players_at : self._observations_at].copy(),
            message[self._observations_at : self._masks_at].reshape(count, -1),
            self._masks,
        )

    def _warn_once(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(
                "An illegal action lost the game. Choose from action_masks(), or pass "
                "illegal_action='raise'. From now on, only info['illegal_action'] says so.",
                IllegalActionWarning,
                stacklevel=2,
            )
