"""Plays Python agents for Node. `agents/python/python-agent.ts` asks the questions that this answers."""

import inspect
import json
import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._bridge import ACTIONS, Bytes, encode_message, split_json
from ._game_server import GameServer
from .errors import AgentError
from .game import GameBatch

_METHODS = ("act", "probabilities", "values")
_EXTRA_ARGUMENTS = {"memories", "games"}


class Agents:
    """The Python agents that one Node process knows, by their numbers."""

    def __init__(self, observation: str | None = None) -> None:
        self._observation = observation or "default"
        self._hosts: dict[int, _Host] = {}
        self._next_number = 0

    def encode(self, agent: object, name: str | None = None) -> object:
        """What Node needs to know of an agent: its name, or its traits if it is played here."""
        if isinstance(agent, str | os.PathLike):
            return os.fspath(agent)
        host = next((host for host in self._hosts.values() if host.agent is agent), None)
        if host is None:
            host = _Host(agent, self._next_number, name, self._observation)
            self._hosts[self._next_number] = host
            self._next_number += 1
        return host.traits

    def encode_opponent(self, given: object) -> object:
        if isinstance(given, list | tuple):
            return [self.encode(agent) for agent in given]
        return None if given is None else self.encode(given)

    def keep_only(self, numbers: list[int]) -> None:
        self._hosts = {number: self._hosts[number] for number in numbers}

    def forget_games(self) -> None:
        """A new Node process numbers the memories from 0 again."""
        for host in self._hosts.values():
            host.memories.clear()

    def decide(self, body: Bytes) -> bytes:
        question, data = split_json(body)
        return encode_message(ACTIONS, self._hosts[question["number"]].answer(question, data).tobytes())


class _Host:
    """Calls one agent, and checks its answers."""

    def __init__(self, agent: object, number: int, name: str | None, observation: str) -> None:
        self.agent = agent
        name = name or str(getattr(agent, "__name__", type(agent).__name__))
        self._label = f"The agent {json.dumps(name, ensure_ascii=False)}"
        self._functions = self._find_functions()
        self._extras = {method: self._find_extras(function) for method, function in self._functions.items()}
        own = getattr(agent, "observation", None)
        self._observation = own if isinstance(own, str) else observation
        self.traits = {
            "number": number,
            "methods": list(self._functions),
            "takesMemories": any("memories" in extras for extras in self._extras.values()),
            "takesGames": any("games" in extras for extras in self._extras.values()),
            "observation": self._observation,
        }
        self.memories: dict[int, dict[object, Any]] = {}
        self._server: GameServer | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"memories": {}, "_server": None}

    def answer(self, question: dict[str, Any], data: Bytes) -> NDArray[Any]:
        method, (rows, action_count, size) = question["method"], question["shape"]
        observations_at = rows * action_count
        games_at = observations_at + rows * size
        masks = data[:observations_at].view(np.bool_).reshape(rows, action_count)
        extras: dict[str, object] = {}
        for number in question.get("ended", ()):
            self.memories.pop(number, None)
        if "memories" in self._extras[method]:
            extras["memories"] = [self.memories.setdefault(number, {}) for number in question["memories"]]
        if "games" in self._extras[method]:
            # The server is kept, so that its process serves the next question too.
            self._server = GameServer.for_rules(question["rules"], self._observation)
            extras["games"] = GameBatch._restored(self._server, rows, data[games_at:].tobytes())
        observations = data[observations_at:games_at].reshape(rows, size)
        result = self._functions[method](observations, masks.copy(), **extras)
        if method == "act":
            return self._check_actions(result, masks)
        if method == "probabilities":
            return self._check_probabilities(result, masks)
        return self._as_array(result, (rows,), "iuf", "values").astype("<f4")

    def _find_functions(self) -> dict[str, Callable[..., Any]]:
        found = {method: getattr(self.agent, method, None) for method in _METHODS}
        functions = {method: function for method, function in found.items() if callable(function)}
        if "act" in functions or "probabilities" in functions:
            return functions
        if callable(self.agent):
            return {"act": self.agent}
        raise AgentError(
            f"{self._label} is no name, path or function, and has no act(observations, masks). "
            "For a Stable-Baselines3 model, use kards_gym.sb3.as_policy(model)."
        )

    def _find_extras(self, function: Callable[..., Any]) -> set[str]:
        try:
            signature = inspect.signature(function)
        except ValueError:
            # Compiled functions may have no signature.
            return set()
        extras = _EXTRA_ARGUMENTS & signature.parameters.keys()
        try:
            signature.bind(None, None, **dict.fromkeys(extras))
        except TypeError:
            raise AgentError(
                f"{self._label} must take (observations, masks), and may also take memories and games."
            ) from None
        return extras

    def _as_array(self, result: object, shape: tuple[int, ...], kinds: str, what: str) -> NDArray[Any]:
        try:
            array = np.asarray(result)
        except (TypeError, ValueError, RuntimeError) as error:
            raise AgentError(f"{self._label} gave {what} that NumPy cannot read: {error}") from None
        if array.shape != shape or array.dtype.kind not in kinds:
            given = "None" if result is None else f"{array.dtype} of shape {array.shape}"
            raise AgentError(f"{self._label} must give {what} of shape {shape}, not {given}.")
        return array

    def _check_actions(self, result: object, masks: NDArray[np.bool_]) -> NDArray[np.int32]:
        rows, action_count = masks.shape
        actions = self._as_array(result, (rows,), "iu", "whole-number actions")
        words = actions.astype("<i4")
        in_range = words % action_count
        is_legal = masks[np.arange(rows), in_range] & (in_range == actions)
        if not is_legal.all():
            raise AgentError(
                f"{self._label} chose the illegal action {actions[~is_legal][0]}. "
                "Choose from the masks that it is given."
            )
        return words

    def _check_probabilities(self, result: object, masks: NDArray[np.bool_]) -> NDArray[np.float32]:
        """What is given to illegal actions is dropped, and the rest is scaled to add up to 1."""
        given = self._as_array(result, masks.shape, "biuf", "probabilities").astype("<f4", copy=False)
        weights: NDArray[np.float32] = np.where(masks, given, np.float32(0))
        totals = weights.sum(axis=1, keepdims=True)
        if not (weights.min() >= 0 and totals.min() > 0 and np.isfinite(totals).all()):
            raise AgentError(
                f"{self._label} must give probabilities from 0 up, and above 0 for some legal action."
            )
        weights /= totals
        return weights
