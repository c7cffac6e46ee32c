import os
import struct
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._bridge import DECISIONS, HEADER, Bridge, Bytes, decode_json, encode_actions, encode_call
from .env import Env
from .errors import UsageError
from .policies import ModelPolicy, Policy

# The number of rows and the size of an observation.
_SHAPE = struct.Struct("<II")


@dataclass(frozen=True)
class Rating:
    """A policy's games against one opponent. A draw is not a win."""

    games: int
    wins: int
    draws: int
    losses: int
    win_rate: float
    interval: tuple[float, float]
    """The 95% confidence interval of the win rate."""
    version: str = field(default="", compare=False)
    """The version of kards-gym that played the games."""
    options: dict[str, Any] = field(default_factory=dict, compare=False)
    """The game's options, as `kards-gym arena --json` states them."""


def rate(
    policy: Policy | str | os.PathLike[str],
    env_id: str,
    opponent: str | os.PathLike[str],
    *,
    games: int | None = None,
    seed: int | str = 0,
    **options: Any,
) -> Rating:
    """Plays a function or a named agent on the deals of `kards-gym arena`, each from both seats.

    Options that are left out are those that the model or the runs trained with.
    """
    if not (callable(policy) or isinstance(policy, str | os.PathLike)):
        raise UsageError(
            f"rate takes a function or an agent's name, not a {type(policy).__name__}. "
            "For a Stable-Baselines3 model, pass kards_gym.sb3.as_policy(model)."
        )
    if isinstance(policy, ModelPolicy) and policy.observation_high is not None and not options:
        _require_same_sizes(policy.observation_high, env_id, opponent)
    request = encode_call(
        "rate",
        id=env_id,
        agent=None if callable(policy) else policy,
        opponent=opponent,
        games=games,
        seed=seed,
        options=options,
        trainedWith=policy.game_options if isinstance(policy, ModelPolicy) else None,
    )
    memories: dict[int, dict[object, Any]] = {}
    with closing(Bridge()) as bridge:
        header, body = bridge.exchange(request)
        while callable(policy) and HEADER.unpack(header)[0] == DECISIONS:
            header, body = bridge.exchange(_decide(policy, body, memories))
    result = decode_json(body)
    [pair] = result["pairs"]
    counts = {name: pair[name] for name in ("games", "wins", "draws", "losses")}
    setup = {name: result[name] for name in ("version", "options")}
    return Rating(**counts, **setup, win_rate=pair["winRate"], interval=tuple(pair["interval"]))


def _require_same_sizes(high: NDArray[Any], env_id: str, opponent: str | os.PathLike[str]) -> None:
    with closing(Env(env_id, opponent=opponent)) as env:
        expected = [value["high"] for value in env.observation_layout]
    if high.shape == (len(expected),) and (high != expected).any():
        raise UsageError(
            "This model trained on a game with other sizes. "
            "Pass its env to load, or give the game's options, such as floor."
        )


def _decide(policy: Policy, body: Bytes, memories: dict[int, dict[object, Any]]) -> bytes:
    """`scripts/bridge/rate.ts` writes the message that this reads."""
    rows, size = _SHAPE.unpack_from(body)
    table = body[_SHAPE.size :].reshape(rows, -1)
    observations, masks, slots = table[:, :size].copy(), table[:, size:-5] == 1, table[:, -5:]
    if isinstance(policy, ModelPolicy):
        starts = list(struct.iter_unpack("<I?", slots.tobytes()))
        memories.update({slot: {} for slot, is_new_game in starts if is_new_game})
        chosen: Any = policy(observations, masks.copy(), [memories[slot] for slot, _ in starts])
    else:
        chosen = policy(observations, masks.copy())
    request = encode_actions(chosen, rows)
    actions = np.asarray(chosen)
    is_legal = ((np.arange(masks.shape[1]) == actions[:, None]) & masks).any(axis=1)
    if not is_legal.all():
        raise UsageError(
            f"The policy chose the illegal action {actions[~is_legal][0]}. Choose from the masks that it is "
            "given, as kards_gym.sb3.as_policy does for a Stable-Baselines3 model."
        )
    return request
