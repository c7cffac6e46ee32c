"""The games in one Node process. Every public env class is built on this."""

import struct
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._bridge import HEADER_SIZE, Bridge, Bytes, encode_action, encode_actions, encode_call
from .errors import IllegalActionWarning, UsageError

Flags = NDArray[np.bool_]
Options = Mapping[str, Any] | None

# Node's integers are exact below this, so larger seeds wrap around.
SEED_LIMIT = 2**53

# The reward, then terminated, truncated, illegal and the player.
_SCALARS = struct.Struct("<f???B")
_INT8 = np.dtype(np.int8)


class Field(TypedDict):
    """One value of an observation. Divide it by `scale` for a network."""

    name: str
    low: int
    high: int
    scale: int
    description: str


class ObservationBatch(NamedTuple):
    observations: NDArray[Any]
    masks: NDArray[np.int8]
    players: NDArray[np.int64]


class Step(NamedTuple):
    rewards: NDArray[np.float32]
    terminated: Flags
    truncated: Flags
    illegal: Flags
    current: ObservationBatch
    final: ObservationBatch
    """The last observation of each episode that has ended, in the order of the envs."""


class Batch:
    def __init__(
        self, env_id: str, count: int, mode: AutoresetMode, dtype: DTypeLike, options: Mapping[str, Any]
    ) -> None:
        self._dtype: np.dtype[Any] = np.dtype(dtype)
        if self._dtype == _INT8 or self._dtype.kind not in "uif":
            raise UsageError(f"dtype must be a number type that holds 0 to 255, not {self._dtype}.")
        self._arguments = (env_id, count, mode, dtype, options)
        self._mode = mode
        self._open_request = encode_call(
            "open", id=env_id, count=count, autoreset=mode.value, options=options
        )
        # A process that is started again must find the same files by their relative paths.
        self._folder = Path.cwd()
        self._is_bulk = count != 1
        self._has_warned = False
        # Kept as bytes, which the caller cannot edit.
        self._masks: bytes | None = None
        description = self._open()

        self.count = int(count)
        self.layout: list[Field] = description["observationLayout"]
        self.option_names: list[str] = description["optionNames"]
        self.game_options: dict[str, Any] = description["gameOptions"]
        self.seeds: Sequence[int | None] = [None] * self.count
        self._observation_size = len(self.layout)
        self._action_count: int = description["actionCount"]
        self._observations_at = HEADER_SIZE + self.count * _SCALARS.size
        self._masks_at = self._observations_at + self.count * self._observation_size
        self._size = self._masks_at + self.count * self._action_count
        self._no_endings = self._read_endings(np.empty(0, np.uint8))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the same options, and its own process and games."""
        return Batch, self._arguments

    def observation_space(self) -> spaces.Box:
        low, high = np.array([(field["low"], field["high"]) for field in self.layout], self._dtype).T
        return spaces.Box(low, high, dtype=self._dtype.type)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(self._action_count)

    def reset(self, seed: int | None, options: Options) -> ObservationBatch:
        """Resets every env. Env i gets `seed + i`."""
        current = self._reset(seed=_wrap_seed(seed), options=options)
        if seed is not None:
            self.seeds = range(seed, seed + self.count)
        return current

    def reset_each(self, starts: Mapping[int, tuple[int | None, Options]]) -> ObservationBatch:
        """Resets only the envs in `starts`, each with its own seed and options."""
        seeds = list(self.seeds)
        each: list[object] = [None] * self.count
        for index, (seed, options) in starts.items():
            each[index] = {"seed": _wrap_seed(seed), "options": options}
            seeds[index] = seeds[index] if seed is None else int(seed)
        current = self._reset(each=each)
        self.seeds = seeds
        return current

    def step(self, actions: ArrayLike) -> Step:
        return self._exchange(encode_actions(actions, self.count))

    def step_one(self, action: object) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """`step` for a single env, where making an array of each value would take longer than the step."""
        message, final = self.bridge.exchange(encode_action(action), self._size)
        reward, terminated, truncated, illegal, player = _SCALARS.unpack_from(message, HEADER_SIZE)
        if terminated or truncated:
            message[self._observations_at :], player = final[:-1], int(final[-1])
        mask = message[self._masks_at :].view(_INT8)
        self._masks = mask.tobytes()
        info = {"action_mask": mask, "player": player}
        if illegal:
            info["illegal_action"] = True
            self._warn_once()
        observation = message[self._observations_at : self._masks_at].astype(self._dtype, copy=False)
        return observation, reward, terminated, truncated, info

    def action_masks(self, index: int | slice = slice(None)) -> Flags:
        if self._masks is None:
            raise UsageError("Call reset() first.")
        return np.frombuffer(self._masks, np.bool_).reshape(self.count, -1)[index].copy()

    def _open(self) -> Any:
        self.bridge = Bridge(bulk=self._is_bulk, folder=self._folder)
        try:
            return self.bridge.exchange_json(self._open_request)
        except BaseException:
            self.bridge.close("it failed to start")
            raise

    def _reset(self, **arguments: object) -> ObservationBatch:
        if self.bridge.why_closed is not None:
            self._open()
        return self._exchange(encode_call("reset", **arguments)).current

    def _exchange(self, request: bytes) -> Step:
        """`scripts/bridge/env-server.ts` writes the message that this reads."""
        message, endings = self.bridge.exchange(request, self._size)
        count, dtype = self.count, self._dtype
        flags_at, players_at = HEADER_SIZE + 4 * count, self._observations_at - count
        # The small arrays are copies, so that a list of rewards does not keep every observation in memory.
        rewards = message[HEADER_SIZE:flags_at].view("<f4").copy()
        terminated, truncated, illegal = message[flags_at:players_at].astype(np.bool_).reshape(3, count)
        current = ObservationBatch(
            message[self._observations_at : self._masks_at].reshape(count, -1).astype(dtype, copy=False),
            message[self._masks_at :].view(_INT8).reshape(count, -1),
            message[players_at : self._observations_at].astype(np.int64),
        )
        final = self._read_endings(endings) if len(endings) > 0 else self._no_endings
        if self._mode is not AutoresetMode.SAME_STEP and len(endings) > 0:
            ended = np.flatnonzero(terminated | truncated)
            current.observations[ended], current.masks[ended], current.players[ended] = final
        self._masks = current.masks.tobytes()
        if not self._has_warned and illegal.any():
            self._warn_once()
        return Step(rewards, terminated, truncated, illegal, current, final)

    def _read_endings(self, endings: Bytes) -> ObservationBatch:
        size = self._observation_size
        table = endings.reshape(-1, size + self._action_count + 1)
        observations, masks, players = table[:, :size], table[:, size:-1], table[:, -1]
        return ObservationBatch(observations.astype(self._dtype), masks.view(_INT8), players.astype(np.int64))

    def _warn_once(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(
                "An illegal action lost the game. Choose from action_masks(), or pass "
                "illegal_action='raise'. From now on, only info['illegal_action'] says so.",
                IllegalActionWarning,
                stacklevel=2,
            )


def _wrap_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise UsageError(f"A seed must be a whole number from 0, not {seed!r}.")
    return int(seed) % SEED_LIMIT
