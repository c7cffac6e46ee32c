"""For Stable-Baselines3, which only this module imports."""

from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from ._batch import Batch, Flags, Masks
from ._protocol import Bytes
from .errors import UsageError
from .policies import Policy


class VecEnv(vec_env.VecEnv):
    """Many games in one Node process. It gives what a `DummyVecEnv` of single envs would, but in floats.

    Stable-Baselines3 stores observations in the space's type even after `VecNormalize` has scaled them, so
    bytes would be wrapped around in silence.
    """

    def __init__(self, env_id: str, num_envs: int, *, render_mode: str | None = None, **options: Any) -> None:
        self._batch = Batch(env_id, num_envs, AutoresetMode.SAME_STEP, render_mode, options)
        self._actions: NDArray[Any] = np.zeros(0)
        self.render_mode = render_mode
        self.observation_layout = self._batch.layout
        space = self._batch.observation_space()
        floats = gymnasium.spaces.Box(space.low.astype(np.float32), space.high.astype(np.float32))
        super().__init__(self._batch.count, floats, self._batch.action_space())

    def reset(self) -> NDArray[np.float32]:
        if any(options != self._options[0] for options in self._options):
            self._reset_options()
            raise UsageError("These envs reset together. Give set_options one dict for all of them.")
        # `seed` numbers the envs upward from the first, as the batch does.
        seed, options = self._seeds[0], self._options[0]
        self._reset_seeds()
        self._reset_options()
        frames = self._batch.reset(seed, options)
        self.reset_infos = _infos(frames.masks, frames.players)
        return frames.observations.astype(np.float32)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        frames, finals = self._batch.step_with_finals(self._actions)
        infos = _infos(frames.masks, frames.players)
        last_infos = _infos(finals.masks, finals.players)
        for row, observation, info in zip(finals.rows.tolist(), finals.observations, last_infos, strict=True):
            self.reset_infos[row], infos[row] = infos[row], info
            info["terminal_observation"] = observation.astype(np.float32)
            if frames.illegal[row]:
                info["illegal_action"] = True
        for info, truncated in zip(infos, frames.truncated.tolist(), strict=True):
            info["TimeLimit.truncated"] = truncated
        observations = frames.observations.astype(np.float32)
        return observations, frames.rewards, frames.terminated | frames.truncated, infos

    def action_masks(self) -> Flags:
        """A row for each env, True for each legal action."""
        return self._batch.action_masks()

    def close(self) -> None:
        self._batch.bridge.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise UsageError(f"The games are in Node, so {attr_name!r} cannot be set. Pass options to VecEnv.")

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        rows = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self.action_masks()[rows])
        if method_name == "render":
            return [self._batch.render(row) for row in rows]
        if method_name == "view":
            return [self._batch.bridge.call("view", index=row) for row in rows]
        raise AttributeError(f"The envs have no method {method_name!r}. Use action_masks, render or view.")

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _infos(masks: Masks, players: Bytes) -> list[dict[str, Any]]:
    return [{"action_mask": mask, "player": seat} for mask, seat in zip(masks, players.tolist(), strict=True)]


def as_policy(model: BaseAlgorithm, *, deterministic: bool = False) -> Policy:
    """An actor-critic model, such as PPO's, as a policy for `rate`. It chooses among the legal actions only.

    If the model was trained inside a `VecNormalize`, observations are normalised as they were then.
    """
    network: Any = model.policy
    normalizer = model.get_vec_normalize_env()

    @torch.no_grad()
    def policy(observations: Bytes, masks: Flags) -> NDArray[np.int64]:
        inputs = observations if normalizer is None else normalizer.normalize_obs(observations)
        network.set_training_mode(False)
        logits = network.get_distribution(network.obs_to_tensor(inputs)[0]).distribution.logits
        logits = logits.cpu().masked_fill(torch.from_numpy(~masks), -torch.inf)
        chosen = logits.argmax(1) if deterministic else torch.multinomial(logits.softmax(1), 1)[:, 0]
        return np.asarray(chosen.numpy())

    return policy
