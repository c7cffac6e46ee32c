"""Times Stable-Baselines3 PPO on an environment that costs nothing, and prints the result as JSON."""

import argparse
import json
import time

import gymnasium
import numpy as np
import stable_baselines3
import torch
from stable_baselines3.common.vec_env import VecEnv

OBSERVATION_SIZE = 512
ACTION_COUNT = 256
LAYERS = [128, 128]


class FreeEnv(VecEnv):
    """Gives the same arrays at every step, so all of the time is the learner's."""

    render_mode = None

    def __init__(self, count: int) -> None:
        space = gymnasium.spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32)
        super().__init__(count, space, gymnasium.spaces.Discrete(ACTION_COUNT))
        random = np.random.default_rng(0)
        self.observations = (random.random((count, OBSERVATION_SIZE)) < 0.15).astype(np.float32)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in dict(envs=256, rollout=16_384, batch=2_048, epochs=2, threads=2).items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--seconds", type=float, default=10)
    flags = parser.parse_args()

    torch.set_num_threads(flags.threads)
    # Neither is the default, and both can only make the peer faster.
    torch.distributions.Distribution.set_default_validate_args(False)
    torch.set_flush_denormal(True)
    model = stable_baselines3.PPO(
        "MlpPolicy",
        FreeEnv(flags.envs),
        n_steps=flags.rollout // flags.envs,
        batch_size=flags.batch,
        n_epochs=flags.epochs,
        policy_kwargs={"net_arch": {"pi": LAYERS, "vf": LAYERS}},
        device="cpu",
        seed=0,
    )
    model.learn(flags.rollout)

    warm_steps, start = model.num_timesteps, time.perf_counter()
    while time.perf_counter() - start < flags.seconds:
        model.learn(flags.rollout, reset_num_timesteps=False)
    result = {
        "version": stable_baselines3.__version__,
        "steps": model.num_timesteps - warm_steps,
        "seconds": time.perf_counter() - start,
        "parameters": sum(weights.numel() for weights in model.policy.parameters()),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
