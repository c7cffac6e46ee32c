"""Spreads arenas and training sweeps over a Ray cluster. Ray does all the scheduling and retrying.

Keyword arguments are the command line's flags: `hand_size=4` is `--hand-size 4`.
"""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._connection import connect
from ._jobs import Sweep, flag_words, play_arena, run_sweep

__all__ = ["Sweep", "arena", "connect", "sweep"]


def arena(
    game: str,
    agents: Sequence[str | os.PathLike[str]],
    *,
    shards: int | None = None,
    workers: int = 1,
    **flags: object,
) -> Any:
    """What `kards-gym arena --json` gives. Each shard is a Ray task that takes `workers` CPUs."""
    words = [game, *map(str, agents), *flag_words(flags)]
    with connect():
        return json.loads(play_arena(words, shards, workers, ["--json"]))


def sweep(
    game: str,
    out: str | os.PathLike[str],
    vary: Mapping[str, Iterable[object]],
    *,
    workers: int = 1,
    **flags: object,
) -> Sweep:
    """Trains a run for each combination of the values in `vary`, and gathers them and one report in `out`."""
    with connect():
        return run_sweep([game, *flag_words(flags)], Path(out), vary, workers)
