import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
"""From observations and action masks, with a row for each game, to an action for each."""

Memories = Sequence[dict[object, Any]]
"""A dict for the game in each row. It starts empty, and lasts as long as that game."""


class _Acts(Protocol):
    @property
    def act(self) -> Callable[..., Any]: ...


class _GivesProbabilities(Protocol):
    @property
    def probabilities(self) -> Callable[..., Any]: ...


Agent = str | os.PathLike[str] | Callable[..., Any] | _Acts | _GivesProbabilities
"""A name or path, a `Policy`, or an object with `act` or `probabilities`."""

Opponent = Agent | Sequence[Agent]
"""From a list, each game draws one."""


@dataclass(frozen=True)
class ModelPolicy:
    """A trained model as an agent. It may know the options that it trained with."""

    probabilities: Callable[..., NDArray[np.float32]]
    """It takes `memories` only if the model needs them."""
    values: Callable[..., NDArray[np.float32]] | None = None
    remembers: bool = False
    observation: str | None = None
    """The kind that it reads, which is by default that of its `game_options`."""
    game_options: Mapping[str, Any] | None = None
    observation_high: NDArray[Any] | None = None
    """For a model without its env. These bounds are all that it keeps of the game's sizes."""

    def __post_init__(self) -> None:
        if self.observation is None and self.game_options is not None:
            object.__setattr__(self, "observation", self.game_options.get("observation", "default"))

    def __call__(
        self, observations: NDArray[Any], masks: NDArray[np.bool_], memories: Memories | None = None
    ) -> NDArray[np.int64]:
        """Draws an action for each row."""
        arguments = (observations, masks, memories) if self.remembers else (observations, masks)
        sums = self.probabilities(*arguments).cumsum(axis=1, dtype=np.float64)
        # Stable-Baselines3 seeds NumPy's global generator.
        return np.asarray((sums > np.random.random((len(sums), 1)) * sums[:, -1:]).argmax(axis=1))


_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").view(np.bool_)
_BIT_COUNTS = _BITS.sum(axis=1, dtype=np.uint8)
# For each byte, the places of its set bits, and then of the others.
_BIT_PLACES = np.argsort(~_BITS, axis=1, kind="stable")


def random_actions(masks: NDArray[np.int8] | NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.intp]:
    """A uniformly random legal action for each row, and 0 for a row with none."""
    rows, width = masks.shape
    flags = masks.view(np.bool_) if masks.itemsize == 1 else masks != 0
    if width % 8 != 0:
        return _draw_columns(flags, width, rng)[0]
    # It is faster to find the byte of eight actions first, and then its bit.
    packed = np.packbits(flags, bitorder="little").reshape(rows, width // 8)
    columns, sums, ranks = _draw_columns(_BIT_COUNTS.take(packed), width, rng)
    every = np.arange(rows)
    drawn = packed[every, columns]
    bits = _BIT_PLACES[drawn, _BIT_COUNTS.take(drawn) - (sums[columns, every] - ranks)]
    return np.asarray(8 * columns + bits)


def _draw_columns(
    counts: NDArray[Any], most: int, rng: np.random.Generator
) -> tuple[NDArray[np.intp], NDArray[Any], NDArray[Any]]:
    """Draws one of each row's items, of which it has up to `most`.

    Gives the item's column, the running counts by column and then row, and the item's rank in its row.
    """
    sums = counts.T.astype(np.min_scalar_type(most), order="C")
    # `cumsum` would add one number at a time.
    for previous, column in pairwise(sums):
        column += previous
    totals, has_any = sums[-1], sums[-1] != 0
    fractions = rng.random(len(totals)) if np.count_nonzero(totals) else 0
    ranks = totals - has_any - (fractions * totals).astype(sums.dtype)
    passed = np.add.reduce(sums <= ranks, 0, sums.dtype)
    return np.asarray(passed * has_any, np.intp), sums, ranks
