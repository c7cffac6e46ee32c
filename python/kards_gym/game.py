"""The game itself, for search. The rules run in Node, and each method is one call to it."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._bridge import Field, as_words, wrap_seed
from ._game_server import MAX_GAMES, GameServer, Numbers
from .errors import UsageError

AgentName = str | os.PathLike[str]
Seed = int | np.integer[Any] | None
Integer = int | np.integer[Any]


class Assessment(NamedTuple):
    """What an agent thinks of one game, or with a row for each game of a batch."""

    policy: NDArray[np.float32]
    """A probability for each action."""
    value: Any
    """The reward that the mover can expect. It is NaN for an agent that has no value function."""


class GameBatch:
    """Many games of the same rules, each with its hidden cards. A method acts on all of them in one call."""

    def __init__(self, env_id: str, count: int, **options: Any) -> None:
        if not isinstance(count, int | np.integer) or not 1 <= count <= MAX_GAMES:
            raise UsageError(f"count must be a whole number from 1 to {MAX_GAMES}, not {count!r}.")
        self._allocate(GameServer.open(env_id, options), int(count))
        self.reset()

    @staticmethod
    def of(games: Iterable["Game"]) -> "GameBatch":
        """These very games as one batch, not copies of them."""
        members = list(games)
        if not members or not all(isinstance(game, Game) for game in members):
            raise UsageError("GameBatch.of takes a list of one or more Games.")
        parts = [game._batch for game in members]
        if any(part._server is not parts[0]._server for part in parts):
            raise UsageError("The games of a batch must have the same options.")
        return parts[0]._select(np.concatenate([part._numbers for part in parts]), [p._owner for p in parts])

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, rows: Integer) -> "Game": ...
    @overload
    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> "GameBatch": ...
    def __getitem__(self, rows: Any) -> "Game | GameBatch":
        """One of the games, or some of them. They are not copies, so clone them to try a move."""
        if isinstance(rows, int | np.integer):
            return Game._of(self._select(self._numbers[[int(rows)]], self._owner))
        return self._select(self._numbers[rows].ravel(), self._owner)

    def __iter__(self) -> Iterator["Game"]:
        return (self[row] for row in range(len(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        saved = self._server.ask("save", self._numbers).tobytes()
        return _unpickle, (self._server.rules, self._server.observation, len(self), saved)

    @property
    def action_count(self) -> int:
        return self._server.action_count

    @property
    def observation_layout(self) -> list[Field]:
        return self._server.layout

    @property
    def players(self) -> NDArray[np.int8]:
        """The seat to move in each game."""
        return self._server.states[:, 0][self._numbers]

    @property
    def over(self) -> NDArray[np.bool_]:
        return self._server.states[:, 1][self._numbers].view(np.bool_)

    @property
    def winners(self) -> NDArray[np.int8]:
        """-1 for a draw, and for a game that is not over."""
        return self._server.states[:, 2][self._numbers]

    def rewards(self, players: ArrayLike) -> NDArray[np.float32]:
        """For one seat, or a seat for each game: 1 for a win, -1 for a loss, and otherwise 0."""
        winners = self.winners
        return np.where(winners < 0, 0, np.where(winners == self._seats(players), 1, -1)).astype(np.float32)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._server.ask("masks", self._numbers).view(np.bool_).reshape(-1, self.action_count)

    def observations(self, players: ArrayLike | None = None) -> NDArray[np.uint8]:
        """What one seat sees, or a seat for each game. By default it is each game's mover."""
        values = self._server.ask("observe", self._numbers, self._seats(players).tobytes())
        return values.reshape(-1, len(self.observation_layout))

    def reset(self, seed: Seed = None, options: dict[str, Any] | None = None) -> None:
        """Game i gets `seed + i`, here and in every method that takes a seed."""
        self._change("reset", seed=wrap_seed(seed), options=options)

    def apply(self, actions: ArrayLike) -> None:
        """A finished game ignores its action. One illegal action refuses them all."""
        self._change("apply", as_words(actions, len(self)).tobytes())

    def playout(self, seed: Seed = None) -> None:
        """Plays each game to its end with uniformly random actions."""
        self._change("playout", seed=wrap_seed(seed))

    def clone(self) -> "GameBatch":
        return GameBatch._made(self._server, len(self), "copy", self._numbers.tobytes())

    def resample(self, players: ArrayLike | None = None, seed: Seed = None) -> "GameBatch":
        """Games that look the same to those seats, with all that they do not know drawn again."""
        data = self._numbers.tobytes() + self._seats(players).tobytes()
        return GameBatch._made(self._server, len(self), "resample", data, seed=wrap_seed(seed))

    def act(self, agent: AgentName) -> NDArray[np.int32]:
        """The action that a named agent chooses in each game, or 0 where it is over. None is applied."""
        return self._server.ask("act", self._numbers, agent=_require_name(agent)).view("<i4")

    def assess(self, agent: AgentName) -> Assessment:
        """A named agent's probabilities and values. They are all 0 for a game that is over."""
        table = self._server.ask("assess", self._numbers, agent=_require_name(agent)).view("<f4")
        table = table.reshape(-1, self.action_count + 1)
        return Assessment(table[:, :-1], table[:, -1])

    def _allocate(self, server: GameServer, count: int) -> None:
        lease = server.lease(count)
        self._server, self._numbers, self._are_distinct = server, lease.numbers, True
        self._owner: object = lease

    def _select(self, numbers: Numbers, owner: object) -> "GameBatch":
        part = object.__new__(GameBatch)
        part._server, part._numbers, part._owner, part._are_distinct = self._server, numbers, owner, False
        return part

    @staticmethod
    def _made(server: GameServer, count: int, method: str, data: bytes, **arguments: object) -> "GameBatch":
        batch = object.__new__(GameBatch)
        batch._allocate(server, count)
        batch._change(method, data, **arguments)
        return batch

    @staticmethod
    def _restored(server: GameServer, count: int, saved: bytes) -> "GameBatch":
        return GameBatch._made(server, count, "restore", saved)

    def _change(self, method: str, data: bytes = b"", **arguments: object) -> None:
        if not self._are_distinct and len(np.unique(self._numbers)) < len(self):
            raise UsageError("This batch holds the same game more than once. Clone it first.")
        self._are_distinct = True
        self._server.change(method, self._numbers, data, **arguments)

    def _seats(self, players: ArrayLike | None) -> Numbers:
        seats = self.players if players is None else np.asarray(players)
        if seats.shape not in ((), (len(self),)) or seats.dtype.kind not in "iu" or (seats >> 1).any():
            raise UsageError("A player is 0 or 1. A batch also takes one for each game.")
        return np.full(len(self), seats, "<i4")


class Game:
    """One game, with its hidden cards. It starts with a new deal."""

    def __init__(self, env_id: str, **options: Any) -> None:
        self._batch = GameBatch(env_id, 1, **options)

    def __copy__(self) -> "Game":
        return self.clone()

    @property
    def action_count(self) -> int:
        return self._batch.action_count

    @property
    def observation_layout(self) -> list[Field]:
        return self._batch.observation_layout

    @property
    def player(self) -> int:
        """The seat to move."""
        return int(self._batch.players[0])

    @property
    def over(self) -> bool:
        return bool(self._batch.over[0])

    @property
    def winner(self) -> int | None:
        """None for a draw, and while the game goes on."""
        winner = int(self._batch.winners[0])
        return None if winner < 0 else winner

    def reward(self, player: Integer) -> float:
        """1 for a win, -1 for a loss, and otherwise 0."""
        return float(self._batch.rewards(player)[0])

    def action_mask(self) -> NDArray[np.bool_]:
        return self._batch.action_masks().ravel()

    def legal_actions(self) -> list[int]:
        return np.flatnonzero(self.action_mask()).tolist()

    def observation(self, player: Integer | None = None) -> NDArray[np.uint8]:
        """Here and below, the player is by default the one to move."""
        return self._batch.observations(player).ravel()

    def view(self, player: Integer | None = None) -> dict[str, Any]:
        """What that player knows, as plain data."""
        return dict(self._call("view", player=player))

    def render(self, player: Integer | None = None) -> str:
        return str(self._call("render", player=player))

    def describe(self, action: Integer) -> str:
        return str(self._call("describe", action=action))

    def position(self) -> dict[str, Any]:
        """The game as it stands, as plain data for the option `position`."""
        return dict(self._call("position"))

    def reset(self, seed: Seed = None, options: dict[str, Any] | None = None) -> None:
        self._batch.reset(seed, options)

    def apply(self, action: Integer) -> None:
        if not isinstance(action, int | np.integer):
            raise UsageError(f"An action is a whole number, not {action!r}.")
        self._batch._change("apply", as_words([int(action)], 1).tobytes(), single=True)

    def playout(self, seed: Seed = None) -> None:
        """Plays to the end with uniformly random actions."""
        self._batch.playout(seed)

    def clone(self) -> "Game":
        return Game._of(self._batch.clone())

    def resample(self, player: Integer | None = None, seed: Seed = None) -> "Game":
        """A game that looks the same to that player, with all that they do not know drawn again."""
        return Game._of(self._batch.resample(player, seed))

    def repeat(self, count: int) -> GameBatch:
        """A batch of that many clones."""
        return self._batch[np.zeros(count, np.intp)].clone()

    def act(self, agent: AgentName) -> int:
        """The action that a named agent chooses. It is not applied."""
        self._require_mover()
        return int(self._batch.act(agent)[0])

    def assess(self, agent: AgentName) -> Assessment:
        self._require_mover()
        policies, values = self._batch.assess(agent)
        return Assessment(policies[0], float(values[0]))

    @staticmethod
    def _of(batch: GameBatch) -> "Game":
        game = object.__new__(Game)
        game._batch = batch
        return game

    def _call(self, call: str, **arguments: object) -> Any:
        return self._batch._server.call(call, index=self._batch._numbers[0], **arguments)

    def _require_mover(self) -> None:
        if self.over:
            raise UsageError("The game is over, so no agent has a move.")


def _unpickle(rules: str, observation: str, count: int, saved: bytes) -> GameBatch:
    return GameBatch._restored(GameServer.for_rules(rules, observation), count, saved)


def _require_name(agent: object) -> str:
    if not isinstance(agent, str | os.PathLike):
        raise UsageError(f"Give an agent's name or path, such as 'pretrained', not a {type(agent).__name__}.")
    return str(os.fspath(agent))
