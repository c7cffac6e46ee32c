from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
"""From observations and action masks, with a row for each game, to an action for each."""

Memories = Sequence[dict[object, Any]]
"""A dict for the game in each row. It starts empty, and lasts as long as that game."""


@dataclass(frozen=True)
class ModelPolicy:
    """A policy that may remember earlier observations, and may know the options that it trained with."""

    act: Callable[[NDArray[Any], NDArray[np.bool_], Memories | None], NDArray[np.int64]]
    game_options: Mapping[str, Any] | None = None
    observation_high: NDArray[Any] | None = None
    """For a model without its env. These bounds are all that it keeps of the game's sizes."""

    def __call__(
        self, observations: NDArray[Any], masks: NDArray[np.bool_], memories: Memories | None = None
    ) -> NDArray[np.int64]:
        return self.act(observations, masks, memories)


def random_actions(masks: NDArray[np.int8] | NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.intp]:
    """A uniformly random legal action for each row, and 0 for a row with none."""
    rows, width = masks.shape
    legal = np.flatnonzero(masks.view(np.bool_) if masks.itemsize == 1 else masks)
    if len(legal) == 0:
        return np.zeros(rows, np.intp)
    counts = np.bincount(legal // width, minlength=rows)
    picks = counts.cumsum() - 1 - (rng.random(rows) * counts).astype(np.intp)
    return np.where(counts > 0, legal[picks] % width, 0)
