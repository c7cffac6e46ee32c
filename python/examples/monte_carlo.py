"""Flat Monte Carlo search: guess the hidden cards, try each legal action, and play on at random.

kards-gym arena kards ./monte_carlo.py random --games 100
"""

import numpy as np
from numpy.typing import NDArray

from kards_gym import GameBatch

PLAYOUTS = 8


def act(observations: NDArray[np.uint8], masks: NDArray[np.bool_], games: GameBatch) -> NDArray[np.intp]:
    # One trial for each playout of each legal action of each game. They all run in one batch.
    rows, actions = (np.repeat(indices, PLAYOUTS) for indices in masks.nonzero())
    movers = games.players[rows]
    trials = games[rows].resample(movers, seed=0)
    trials.apply(actions)
    trials.playout(seed=0)
    scores = np.where(masks, 0.0, -np.inf)
    np.add.at(scores, (rows, actions), trials.rewards(movers))
    return np.asarray(scores.argmax(axis=1))
