import os
import struct
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._protocol import DECISIONS, HEADER, HEADER_SIZE, Bridge, Bytes, decode_json, encode_actions, encode_call
from .errors import UsageError
from .policies import Policy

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
    """The win rate's, at 95%."""


def rate(
    policy: Policy,
    env_id: str,
    opponent: str | os.PathLike[str],
    *,
    games: int | None = None,
    seed: int | str = 0,
    **options: Any,
) -> Rating:
    """Plays `policy` in the arena, on the deals of `kards-gym arena`, each from both seats."""
    request = encode_call("rate", id=env_id, opponent=opponent, games=games, seed=seed, options=options)
    with closing(Bridge()) as bridge:
        [message] = bridge.exchange(request)
        while HEADER.unpack_from(message)[0] == DECISIONS:
            [message] = bridge.exchange(_decide(policy, message))
    pair = decode_json(message)
    low, high = pair["interval"]
    return Rating(pair["games"], pair["wins"], pair["draws"], pair["losses"], pair["winRate"], (low, high))


def _decide(policy: Policy, message: Bytes) -> bytes:
    rows, observation_size = _SHAPE.unpack_from(message, HEADER_SIZE)
    table = message[HEADER_SIZE + _SHAPE.size :].reshape(rows, -1)
    masks = table[:, observation_size:]
    chosen = policy(table[:, :observation_size].copy(), masks.astype(bool))
    request = encode_actions(chosen, rows)
    actions = np.asarray(chosen)
    is_legal = ((np.arange(masks.shape[1]) == actions[:, None]) & (masks == 1)).any(axis=1)
    if not is_legal.all():
        raise UsageError(
            f"The policy chose the illegal action {actions[~is_legal][0]}. Choose from the masks that it is "
            "given, as kards_gym.sb3.as_policy does for a Stable-Baselines3 model."
        )
    return request
