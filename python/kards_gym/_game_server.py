"""The Node process that holds `Game`s. `scripts/bridge/game-server.ts` is the other end."""

import threading
import weakref
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._bridge import Bridge, Bytes, Field, encode_call
from .errors import UsageError

Numbers = NDArray[np.int32]

MAX_GAMES = 2**20

_servers: weakref.WeakValueDictionary[tuple[str, str, Path], "GameServer"] = weakref.WeakValueDictionary()


class GameServer:
    """Games of the same rules share one process, which ends when the last of them is collected."""

    def __init__(self, **request: object) -> None:
        self._bridge = Bridge(advice="Its games are lost, so make new ones.")
        description = self._bridge.call_or_close(encode_call("openGames", **request))
        self.rules: str = description["rules"]
        self.observation: str = description["observation"]
        self.layout: list[Field] = description["observationLayout"]
        self.action_count: int = description["actionCount"]
        self.states: NDArray[np.int8] = np.zeros((0, 3), np.int8)
        """By a game's number: its mover, whether it is over, and its winner or -1."""
        self._free: list[int] = []
        self._lock = threading.RLock()

    @staticmethod
    def open(env_id: str, options: dict[str, Any]) -> "GameServer":
        # Only Node can read the options' files, and so tell whether another process has the same rules.
        opened = GameServer(id=env_id, options=options)
        return GameServer._find(opened.rules, opened.observation) or opened._share()

    @staticmethod
    def for_rules(rules: str | None, observation: str) -> "GameServer":
        if rules is None:
            raise UsageError("Python can hold only the built-in games, with plug-ins that come from files.")
        found = GameServer._find(rules, observation)
        return found or GameServer(rules=rules, options={"observation": observation})._share()

    def call(self, call: str, **arguments: object) -> Any:
        with self._lock:
            return self._bridge.call(call, **arguments)

    def ask(self, method: str, numbers: Numbers, data: bytes = b"", **arguments: object) -> Bytes:
        request = encode_call(
            "games", numbers.tobytes() + data, method=method, count=len(numbers), **arguments
        )
        with self._lock:
            return self._bridge.exchange(request)[1]

    def change(self, method: str, numbers: Numbers, data: bytes = b"", **arguments: object) -> None:
        with self._lock:
            self.states[numbers] = self.ask(method, numbers, data, **arguments).view(np.int8).reshape(-1, 3)

    def lease(self, count: int) -> "Lease":
        with self._lock:
            if count > len(self._free):
                self._grow(count - len(self._free))
            # A collected lease may add to the list at any moment, so its end is read only once.
            end = len(self._free)
            numbers = np.array(self._free[end - count : end], "<i4")
            del self._free[end - count : end]
        return Lease(numbers, self._free)

    def _grow(self, missing: int) -> None:
        size = len(self.states)
        if size + missing > MAX_GAMES:
            raise UsageError(
                f"At most {MAX_GAMES:,} games can exist at once. Drop those that you are done with."
            )
        larger = min(MAX_GAMES, max(size + missing, 2 * size))
        self.states = np.concatenate([self.states, np.zeros((larger - size, 3), np.int8)])
        # Node makes games up to the highest number in use, so the low ones go out first.
        self._free[:0] = range(larger - 1, size - 1, -1)

    @staticmethod
    def _find(rules: str, observation: str) -> "GameServer | None":
        server = _servers.get((rules, observation, Path.cwd()))
        return server if server is not None and server._bridge.why_closed is None else None

    def _share(self) -> "GameServer":
        _servers[self.rules, self.observation, Path.cwd()] = self
        return self


class Lease:
    """The numbers of some games, which are used again once nothing refers to this."""

    __slots__ = ("_free", "numbers")

    def __init__(self, numbers: Numbers, free: list[int]) -> None:
        self.numbers, self._free = numbers, free

    def __del__(self) -> None:
        self._free.extend(self.numbers.tolist())
