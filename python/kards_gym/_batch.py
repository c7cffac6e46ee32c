"""The games in one Node process. Every public env class is built on this."""

import struct
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._agents import Agents
from ._bridge import (
    ACTIONS,
    ACTIONS_FOR_SLOT,
    HEADER_SIZE,
    Bridge,
    Bytes,
    Field,
    as_words,
    encode_action,
    encode_call,
    encode_message,
    split_json,
    wrap_seed,
)
from ._game_server import GameServer
from ._shared_slots import SharedSlots
from .errors import IllegalActionWarning, UsageError
from .game import GameBatch

Flags = NDArray[np.bool_]
Options = Mapping[str, Any] | None

# The reward, then terminated, truncated, illegal and the player.
_SCALARS = struct.Struct("<f???B")
_OFFSET = struct.Struct("<d")
_INT8 = np.dtype(np.int8)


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
    """With `SameStep`, the last observation of each episode that has ended, in the order of the envs."""


class Batch:
    # `_open` sets these anew for each Node process.
    bridge: Bridge
    _slots: SharedSlots
    _masks: bytes | None
    """Kept as bytes, which the caller cannot edit."""
    _spare_cores: int
    _is_sent: bool
    _slot: Bytes | None
    """Where the step that has been sent will arrive, if not in its reply."""

    def __init__(
        self, env_id: str, count: int, mode: AutoresetMode, dtype: DTypeLike, options: Mapping[str, Any]
    ) -> None:
        self._dtype: np.dtype[Any] = np.dtype(dtype)
        if self._dtype == _INT8 or self._dtype.kind not in "uif":
            raise UsageError(f"dtype must be a number type that holds 0 to 255, not {self._dtype}.")
        self._agents = Agents(options.get("observation"))
        options = {**options, "opponent": self._agents.encode_opponent(options.get("opponent"))}
        self._open_arguments: dict[str, Any] = {
            "id": env_id,
            "count": count,
            "autoreset": mode.value,
            "options": options,
        }
        self._new_opponent: object = None
        self._game_server: GameServer | None = None
        # A process that is started again must find the same files by their relative paths.
        self._folder = Path.cwd()
        self._is_bulk = count != 1
        self._has_warned = False
        description = self._open()

        self.count = int(count)
        self.layout: list[Field] = description["observationLayout"]
        self.option_names: list[str] = description["optionNames"]
        self.game_options: dict[str, Any] = description["gameOptions"]
        self._rules: tuple[str, str] = description["rules"], description["observation"]
        self.seeds: Sequence[int | None] = [None] * self.count
        self._observation_size = len(self.layout)
        self._action_count: int = description["actionCount"]
        self._observations_at = HEADER_SIZE + self.count * _SCALARS.size
        self._masks_at = self._observations_at + self.count * self._observation_size
        self._size = self._masks_at + self.count * self._action_count
        self._slots.allocate(self._size)
        self._no_endings = self._read_endings(np.empty(0, np.uint8))

    def __getstate__(self) -> dict[str, Any]:
        """A copy has its own process, with the same games. It records none, since the folder is in use."""
        state = self.__dict__ | {
            "bridge": None,
            "_game_server": None,
            "_slots": None,
            "_slot": None,
            "_saved": None,
        }
        options = self._open_arguments["options"] | {"record": None}
        state["_open_arguments"] = self._open_arguments | {"options": options}
        if self.bridge.why_closed is None:
            fields, data = split_json(self.bridge.exchange(encode_call("save"))[1])
            state["_saved"] = encode_call("restore", data.tobytes(), **fields) if len(data) > 0 else None
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        saved = self.__dict__.pop("_saved")
        self._folder = self._folder if self._folder.is_dir() else Path.cwd()
        self._reopen()
        if saved is not None:
            self._read_step(*self.bridge.exchange(saved, self._size))

    def observation_space(self) -> spaces.Box:
        low, high = np.array([(field["low"], field["high"]) for field in self.layout], self._dtype).T
        return spaces.Box(low, high, dtype=self._dtype.type)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(self._action_count)

    def reset(self, seed: int | None, options: Options) -> ObservationBatch:
        """Resets every env. Env i gets `seed + i`."""
        current = self._reset(seed=wrap_seed(seed), options=options)
        if seed is not None:
            self.seeds = range(seed, seed + self.count)
        return current

    def reset_each(self, starts: Mapping[int, tuple[int | None, Options]]) -> ObservationBatch:
        """Resets only the envs in `starts`, each with its own seed and options."""
        seeds = list(self.seeds)
        each: list[object] = [None] * self.count
        for index, (seed, options) in starts.items():
            each[index] = {"seed": wrap_seed(seed), "options": options}
            seeds[index] = seeds[index] if seed is None else int(seed)
        current = self._reset(each=each)
        self.seeds = seeds
        return current

    def step(self, actions: ArrayLike) -> Step:
        self._send(actions)
        return self.recv()

    def send(self, actions: ArrayLike) -> None:
        self.bridge.poll_only_with_room(self._spare_cores)
        self._send(actions)

    def _send(self, actions: ArrayLike) -> None:
        words = as_words(actions, self.count).tobytes()
        slot = self._slots.take()
        if slot is None:
            self.bridge.send(encode_message(ACTIONS, words))
        else:
            self.bridge.send(encode_message(ACTIONS_FOR_SLOT, words + _OFFSET.pack(slot[0] + HEADER_SIZE)))
        self._is_sent, self._slot = True, None if slot is None else slot[1]

    def recv(self) -> Step:
        if not self._is_sent:
            raise UsageError("No step is under way. Call send(actions) first.")
        slot, self._is_sent, self._slot = self._slot, False, None
        if slot is None:
            return self._read_step(*self.bridge.receive(self._size))
        return self._read_step(slot, self.bridge.receive(HEADER_SIZE)[1])

    def step_one(self, action: object) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """`step` for a single env, where making an array of each value would take longer than the step."""
        message = self.bridge.exchange(encode_action(action), self._size)[0]
        reward, terminated, truncated, illegal, player = _SCALARS.unpack_from(message, HEADER_SIZE)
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

    def set_opponent(self, opponent: object) -> None:
        encoded = self._agents.encode_opponent(opponent)
        if self.bridge.why_closed is not None:
            self._reopen()
        self._agents.keep_only(self.bridge.call("setOpponent", opponent=encoded))
        self._new_opponent = encoded

    def opponent_indices(self) -> NDArray[np.int64]:
        return np.array(self.bridge.call("opponentIndices"), np.int64)

    def state(self, index: int | None = None) -> NDArray[Any]:
        """Both seats' observations of one env, or with a row for each env."""
        values = self.bridge.exchange(encode_call("state", index=index))[1].astype(self._dtype, copy=False)
        return values.reshape((2, -1) if index is not None else (self.count, 2, -1))

    def clone_games(self, index: int | None = None) -> GameBatch:
        saved = self.bridge.exchange(encode_call("saveGames", index=index))[1].tobytes()
        # The server is kept, so that its process serves the next call too.
        self._game_server = GameServer.for_rules(*self._rules)
        return GameBatch._restored(self._game_server, self.count if index is None else 1, saved)

    def close(self) -> None:
        self._game_server = None
        self._slots.release()
        self.bridge.close()

    def _open(self) -> Any:
        self._slots = SharedSlots()
        shared_file = self._slots.descriptor if self._is_bulk else None
        request = encode_call("open", **self._open_arguments, sharedFile=shared_file)
        self._masks, self._is_sent, self._slot = None, False, None
        self.bridge = Bridge(
            bulk=self._is_bulk, folder=self._folder, decide=self._agents.decide, shared_file=shared_file
        )
        description = self.bridge.call_or_close(request)
        self._spare_cores = description["spareCores"]
        self.bridge.poll_only_with_room(self._spare_cores)
        return description

    def _reopen(self) -> None:
        self._agents.forget_games()
        self._open()
        self._slots.allocate(self._size)
        if self._new_opponent is not None:
            self.bridge.call_or_close(encode_call("setOpponent", opponent=self._new_opponent))

    def _reset(self, **arguments: object) -> ObservationBatch:
        if self.bridge.why_closed is not None:
            self._reopen()
        if self._is_sent:
            self.recv()
        return self._read_step(*self.bridge.exchange(encode_call("reset", **arguments), self._size)).current

    def _read_step(self, message: Bytes, endings: Bytes) -> Step:
        """`scripts/bridge/env-server.ts` writes the message that this reads."""
        count, dtype = self.count, self._dtype
        flags_at, players_at = HEADER_SIZE + 4 * count, self._observations_at - count
        # The small arrays are copies, so that a list of rewards does not keep every observation in memory.
        rewards = message[HEADER_SIZE:flags_at].view("<f4").copy()
        flags = message[flags_at:players_at].astype(np.bool_)
        terminated, truncated, illegal = flags[:count], flags[count : 2 * count], flags[2 * count :]
        current = ObservationBatch(
            message[self._observations_at : self._masks_at].reshape(count, -1).astype(dtype, copy=False),
            message[self._masks_at :].view(_INT8).reshape(count, -1),
            message[players_at : self._observations_at].astype(np.int64),
        )
        final = self._read_endings(endings) if len(endings) > 0 else self._no_endings
        self._masks = current.masks.tobytes()
        if not self._has_warned and np.count_nonzero(illegal):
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
