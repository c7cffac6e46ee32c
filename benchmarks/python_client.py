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
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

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
def vector(game: str, mode: str, workers: int = 1) -> Iterator[Work]:
    env_id, options = GAMES[game]
    rng = np.random.default_rng(0)
    with closing(gymnasium.make_vec(env_id, ENVS, autoreset_mode=mode, workers=workers, **options)) as envs:
        info = envs.reset(seed=0)[1]

        def work() -> int:
            nonlocal info
            _, _, terminated, _, info = envs.step(kards_gym.random_actions(info["action_mask"], rng))
            return ENVS - (int(np.count_nonzero(terminated)) if mode == "NextStep" else 0)

        for _ in range(STEPS_TO_MIX):
            work()
        yield work


@contextmanager
def two_halves(game: str) -> Iterator[Work]:
    """Python chooses for one half while the other steps."""
    env_id, options = GAMES[game]
    rng = np.random.default_rng(0)
    with ExitStack() as stack:
        halves = [
            stack.enter_context(closing(kards_gym.VectorEnv(env_id, ENVS // 2, **options))) for _ in range(2)
        ]
        for number, envs in enumerate(halves):
            envs.send(kards_gym.random_actions(envs.reset(seed=number * ENVS)[1]["action_mask"], rng))

        def work() -> int:
            steps = ENVS
            for envs in halves:
                _, _, terminated, _, info = envs.recv()
                envs.send(kards_gym.random_actions(info["action_mask"], rng))
                steps -= int(np.count_nonzero(terminated))
            return steps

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


def median_rate(work: Work, seconds: float) -> float:
    rate_of(work, seconds / 2)
    return statistics.median(rate_of(work, seconds / SAMPLES) for _ in range(SAMPLES))


def clone_and_apply(game: str, seconds: float) -> float:
    """Games a second that are cloned and given a move. They stand at many depths."""
    env_id, options = GAMES[game]
    rng = np.random.default_rng(0)
    games = kards_gym.GameBatch(env_id, 4 * ENVS, **{k: v for k, v in options.items() if k != "opponent"})
    games.reset(0)
    depths = rng.integers(41 if game == "kards" else 5, size=len(games))
    for depth in range(depths.max()):
        moving = games[depths > depth]
        moving.apply(kards_gym.random_actions(moving.action_masks(), rng))
    roots = games[~games.over][:ENVS]
    actions = kards_gym.random_actions(roots.action_masks(), rng)

    def work() -> int:
        roots.clone().apply(actions)
        return len(roots)

    return median_rate(work, seconds)


def python_opponent(game: str, width: int, seconds: float) -> tuple[float, float, float]:
    """An opponent's decisions a second: in the envs, within its calls there, and alone on full batches."""
    env_id, options = GAMES[game]
    rng = np.random.default_rng(0)
    with closing(kards_gym.VectorEnv(env_id, ENVS, autoreset_mode="SameStep", **options)) as envs:
        observations, masks = envs.reset(seed=0)[0], envs.action_masks()
        sizes = (observations.shape[1], width, width, masks.shape[1])
        first, second, last = (rng.normal(0, 0.1, shape).astype(np.float32) for shape in pairwise(sizes))
        decisions, inside = 0, 0.0

        def opponent(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> NDArray[np.intp]:
            nonlocal decisions, inside
            start = time.perf_counter()
            decisions += len(masks)
            logits = np.maximum(np.maximum(observations.astype(np.float32) @ first, 0) @ second, 0) @ last
            actions = np.asarray(np.where(masks, logits, -np.inf).argmax(axis=1))
            inside += time.perf_counter() - start
            return actions

        def work() -> int:
            before = decisions
            envs.step(kards_gym.random_actions(envs.action_masks(), rng))
            return decisions - before

        envs.set_opponent(opponent)
        envs.reset(seed=0)
        for _ in range(STEPS_TO_MIX // 2):
            work()
        decisions, inside = 0, 0.0
        in_envs = rate_of(work, seconds)
        in_calls = decisions / inside
        return in_envs, in_calls, median_rate(lambda: len(opponent(observations, masks)), seconds / 2)


def in_node(case: str, seconds: float) -> tuple[float, float]:
    """The steps per second of one of `bench`'s cases, and the yardstick."""
    command = ["node", str(ROOT / "dist" / "cli.js"), "bench", case, "--json", f"--seconds={seconds}"]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return result["cases"][0]["perSecond"], result["yardstick"]


def print_envs(seconds: float) -> None:
    print(f"{'Case':32}{'Python':>12}{'In Node':>12}{'Ratio':>8}{'Yardstick':>12}{'Yardsticks':>12}")
    for game in GAMES:
        vectors = {f"{ENVS} envs, {mode}": vector(game, mode) for mode in ("NextStep", "SameStep")}
        vectors[f"{ENVS} envs, 2 workers"] = vector(game, "NextStep", 2)
        vectors[f"2 x {ENVS // 2}, send and recv"] = two_halves(game)
        for case, clients in {f"vector-{ENVS}": vectors, "env": {"one env": single(game)}}.items():
            theirs, yardstick = in_node(f"{game}/{case}", seconds)
            for name, client in clients.items():
                with client as work:
                    ours = median_rate(work, seconds)
                figures = f"{ours:12,.0f}{theirs:12,.0f}{ours / theirs:8.2f}{yardstick:12,.0f}"
                print(f"{game + ', ' + name:32}{figures}{ours / yardstick:12.4f}", flush=True)


def print_agents(seconds: float) -> None:
    print(f"{'Case':32}{'Python':>12}{'In its calls':>14}{'Ratio':>8}{'Full batches':>14}{'Ratio':>8}")
    for game in GAMES:
        print(f"{game + ', clone and apply':32}{clone_and_apply(game, seconds):12,.0f}", flush=True)
        for width in (64, 256):
            ours, *limits = python_opponent(game, width, seconds)
            figures = "".join(f"{limit:14,.0f}{ours / limit:8.2f}" for limit in limits)
            print(f"{f'{game}, opponent of 2 x {width}':32}{ours:12,.0f}{figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="for each case")
    parser.add_argument("--only", choices=["envs", "agents"], help="one of the two tables")
    args = parser.parse_args()
    if args.only != "agents":
        print_envs(args.seconds)
    if args.only != "envs":
        print_agents(args.seconds)


if __name__ == "__main__":
    main()
