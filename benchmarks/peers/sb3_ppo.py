"""Times `train kards` beside Stable-Baselines3 PPO, with the same batch sizes and epochs.

The peer gets every advantage: its environment costs nothing, and its start-up and first iteration are
not timed. Ours is timed as a whole process, with the real game. Build first, then run this with a Python
that has stable-baselines3.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import gymnasium
import numpy as np
import stable_baselines3
import torch
from stable_baselines3.common.vec_env import VecEnv

# Observation values and actions: those that the ratio is taken against, and those of KARDS.
PEER_SIZES = (512, 256)
KARDS_SIZES = (1024, 200)
WIDTH = 128
CLI = Path(__file__).resolve().parents[2] / "dist" / "cli.js"


class Run(NamedTuple):
    name: str
    steps_per_second: float
    parameters: int


class FreeEnv(VecEnv):
    """Gives the same arrays at every step, so all of the time is the learner's."""

    render_mode = None

    def __init__(self, count: int, observation_size: int, action_count: int) -> None:
        space = gymnasium.spaces.Box(0, 1, (observation_size,), np.float32)
        super().__init__(count, space, gymnasium.spaces.Discrete(action_count))
        random = np.random.default_rng(0)
        self.observations = (random.random((count, observation_size)) < 0.15).astype(np.float32)
        self.rewards = random.standard_normal(count, np.float32)
        self.dones = np.zeros(count, bool)
        self.infos: list[dict] = [{} for _ in range(count)]

    def reset(self) -> np.ndarray:
        return self.observations

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict]]:
        return self.observations, self.rewards, self.dones, self.infos

    def get_attr(self, attr_name: str, indices: object = None) -> list:
        return [getattr(self, attr_name)] * self.num_envs

    def ignore(self, *args: object, **kwargs: object) -> None:
        pass

    step_async = close = set_attr = env_method = env_is_wrapped = ignore


def time_peer(flags: argparse.Namespace, threads: int, sizes: tuple[int, int] = PEER_SIZES) -> Run:
    torch.set_num_threads(threads)
    # Neither is the default. Both only save the peer work.
    torch.distributions.Distribution.set_default_validate_args(False)
    torch.set_flush_denormal(True)
    model = stable_baselines3.PPO(
        "MlpPolicy",
        FreeEnv(flags.envs, *sizes),
        n_steps=flags.rollout // flags.envs,
        batch_size=flags.batch_size,
        n_epochs=flags.epochs,
        policy_kwargs={"net_arch": {"pi": [WIDTH, WIDTH], "vf": [WIDTH, WIDTH]}},
        device="cpu",
        seed=0,
    )
    model.learn(flags.rollout)

    warm_steps, start = model.num_timesteps, time.perf_counter()
    while time.perf_counter() - start < flags.seconds / 3:
        model.learn(flags.rollout, reset_num_timesteps=False)
    rate = (model.num_timesteps - warm_steps) / (time.perf_counter() - start)
    parameters = sum(weights.numel() for weights in model.policy.parameters())
    name = f"Stable-Baselines3 {stable_baselines3.__version__}, {sizes[0]} in, {threads} thread(s)"
    return Run(name, rate, parameters)


def time_ours(flags: argparse.Namespace, network: str, *network_flags: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "decks": "starters",
            "network": network,
            "backend": flags.backend,
            "workers": flags.threads,
            "envs": flags.envs,
            "rollout": flags.rollout,
            "batch-size": flags.batch_size,
            "epochs": flags.epochs,
            "minutes": flags.seconds / 60,
            "out": Path(folder) / "run",
        }
        command = ["node", str(CLI), "train", "kards", "--json", *network_flags]
        command += [f"--{name}={value}" for name, value in settings.items()]
        start = time.perf_counter()
        result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        rate = result["steps"] / (time.perf_counter() - start)
    return Run(f"train kards --network {network} ({result['backend']})", rate, result["parameters"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = {"envs": 256, "rollout": 16_384, "batch-size": 2_048, "epochs": 1, "threads": 2}
    for name, default in sizes.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--seconds", type=float, default=60, help="for each learner")
    parser.add_argument("--backend", choices=["wasm", "tensorflow"], default="wasm")
    flags = parser.parse_args()

    # The peer keeps its best of three: before ours, after ours, and on one thread, which is sometimes faster.
    before = time_peer(flags, flags.threads)
    ours = [time_ours(flags, network) for network in ("cards", "lookahead")]
    ours.append(time_ours(flags, "flat", f"--width={WIDTH}"))
    peer = max(
        before, time_peer(flags, flags.threads), time_peer(flags, 1), key=lambda run: run.steps_per_second
    )
    same_shape = time_peer(flags, flags.threads, KARDS_SIZES)

    print(f"{'Learner':48}{'Parameters':>12}{'Steps/s':>10}{'Ratio':>8}")
    for name, rate, parameters in [peer, same_shape, *ours]:
        print(f"{name:48}{parameters:12,}{rate:10,.0f}{rate / peer.steps_per_second:7.2f}x")


if __name__ == "__main__":
    main()
