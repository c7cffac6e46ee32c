"""Times the Python client beside the same work inside Node, and the yardstick, in one run.

Both seats are played, with uniformly random legal actions that Python chooses and is timed for. Python's
rates are by the wall clock, and leave out the steps that only reset an env. Build first, then run this with a
Python that has Gymnasium.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "python"))

import kards_gym  # noqa: E402

# The options are those that `kards-gym bench` has by default.
GAMES: dict[str, tuple[str, dict[str, Any]]] = {
    "kards": ("Kards-v0", {"decks": "starters", "opponent": "self"}),
    "boss": ("BossFight-v0", {"floor": 7, "opponent": "self"}),
}
ENVS = 1024
SAMPLES = 7
# Games that start together are all in their cheap opening moves, until enough of them have ended.
STEPS_TO_MIX = 150

Work = Callable[[], int]


@contextmanager
def vector(game: str, mode: str) -> Iterator[Work]:
    env_id, options = GAMES[game]
    rng = np.random.default_rng(0)
    with closing(gymnasium.make_vec(env_id, ENVS, autoreset_mode=mode, **options)) as envs:
        info = envs.reset(seed=0)[1]

        def work() -> int:
            nonlocal info
            _, _, terminated, _, info = envs.step(kards_gym.random_actions(info["action_mask"], rng))
            return ENVS - (int(np.count_nonzero(terminated)) if mode == "NextStep" else 0)

        for _ in range(STEPS_TO_MIX):
            work()
        yield work


@contextmanager
def single(game: str) -> Iterator[Work]:
    env_id, options = GAMES[game]
    fraction = random.Random(0).random
    with gymnasium.make(env_id, **options) as env:
        info = env.reset(seed=0)[1]

        def work() -> int:
            nonlocal info
            for _ in range(100):
                legal = info["action_mask"].nonzero()[0]
                _, _, terminated, _, info = env.step(legal[int(fraction() * len(legal))])
                if terminated:
                    info = env.reset()[1]
            return 100

        yield work


def rate_of(work: Work, seconds: float) -> float:
    steps, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        steps += work()
    return steps / (time.perf_counter() - start)


def in_node(case: str, seconds: float) -> tuple[float, float]:
    """The steps per second of one of `bench`'s cases, and the yardstick."""
    command = ["node", str(ROOT / "dist" / "cli.js"), "bench", case, "--json", f"--seconds={seconds}"]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return result["cases"][0]["perSecond"], result["yardstick"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="for each case")
    seconds = parser.parse_args().seconds

    print(f"{'Case':32}{'Python':>12}{'In Node':>12}{'Ratio':>8}{'Yardstick':>12}{'Yardsticks':>12}")
    for game in GAMES:
        vectors = {f"{ENVS} envs, {mode}": vector(game, mode) for mode in ("NextStep", "SameStep")}
        for case, clients in {f"vector-{ENVS}": vectors, "env": {"one env": single(game)}}.items():
            theirs, yardstick = in_node(f"{game}/{case}", seconds)
            for name, client in clients.items():
                with client as work:
                    rate_of(work, seconds / 2)
                    ours = statistics.median(rate_of(work, seconds / SAMPLES) for _ in range(SAMPLES))
                figures = f"{ours:12,.0f}{theirs:12,.0f}{ours / theirs:8.2f}{yardstick:12,.0f}"
                print(f"{game + ', ' + name:32}{figures}{ours / yardstick:12.4f}", flush=True)


if __name__ == "__main__":
    main()
