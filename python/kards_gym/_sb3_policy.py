"""Plays a Stable-Baselines3 model outside its env, with the inputs that the env's wrappers gave it."""

import copy
from collections import deque
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium import wrappers
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.base_class import BaseAlgorithm

from ._batch import Flags
from .errors import UsageError
from .policies import Memories, ModelPolicy

Transform = Callable[[Any, Memories | None], Any]

_PASS_ENV = "Pass the model's env to load, inside the same wrappers."
# Their observations depend on more than the earlier observations of the game.
_UNSUPPORTED = (wrappers.DelayObservation, wrappers.MaxAndSkipObservation, wrappers.TimeAwareObservation)


def as_policy(model: BaseAlgorithm, *, deterministic: bool = False) -> ModelPolicy:
    """A model as a policy for `rate`. It chooses among the legal actions only. DQN takes its best one."""
    network: Any = model.policy
    is_q_network = hasattr(network, "q_net")
    if hasattr(network, "lstm_actor") or not (is_q_network or hasattr(network, "get_distribution")):
        raise UsageError(f"as_policy takes models such as PPO, A2C and DQN, not {type(model).__name__}.")
    envs = model.get_env()
    transforms = _vec_transforms(envs)
    # A saved model keeps its last input, and the game itself gives only whole numbers.
    if envs is None and isinstance(model._last_obs, np.ndarray) and (model._last_obs % 1).any():
        raise UsageError(f"This model trained on normalised observations. {_PASS_ENV}")

    @torch.no_grad()
    def act(inputs: Any, masks: Flags, memories: Memories | None) -> NDArray[np.int64]:
        for transform in transforms:
            inputs = transform(inputs, memories)
        if inputs.shape[1:] != model.observation_space.shape:
            shapes = f"{model.observation_space.shape}, and this game gives {inputs.shape[1:]}"
            raise UsageError(f"The model takes observations of shape {shapes}. {_PASS_ENV}")
        network.set_training_mode(False)
        tensor = network.obs_to_tensor(inputs)[0]
        scores = (
            network.q_net(tensor) if is_q_network else network.get_distribution(tensor).distribution.logits
        )
        scores = scores.cpu().masked_fill(torch.from_numpy(~masks), -torch.inf)
        is_greedy = deterministic or is_q_network
        return np.asarray(scores.argmax(1) if is_greedy else torch.multinomial(scores.softmax(1), 1)[:, 0])

    high = getattr(model.observation_space, "high", None) if envs is None else None
    return ModelPolicy(act, _game_options(envs), high)


def _game_options(envs: vec_env.VecEnv | None) -> dict[str, Any] | None:
    if envs is None or not envs.has_attr("game_options"):
        return None
    return dict(envs.get_attr("game_options", 0)[0])


def _vec_transforms(envs: vec_env.VecEnv | None) -> list[Transform]:
    """What the wrappers do to observations, innermost first."""
    if isinstance(envs, vec_env.SubprocVecEnv):
        if envs.closed:
            raise UsageError(
                "Call as_policy before closing a SubprocVecEnv, so that it can see the wrappers."
            )
        if any(
            envs.env_is_wrapped(kind)[0]
            for kind in (gymnasium.ObservationWrapper, wrappers.FrameStackObservation)
        ):
            raise UsageError(
                f"The observation wrappers are in other processes. {_PASS_ENV} Use a DummyVecEnv."
            )
    if isinstance(envs, vec_env.DummyVecEnv):
        return _env_transforms(envs.envs[0])
    if not isinstance(envs, vec_env.VecEnvWrapper):
        return []
    inner = _vec_transforms(envs.venv)
    if isinstance(envs, vec_env.VecNormalize):
        return [*inner, lambda inputs, _: envs.normalize_obs(inputs)]
    if isinstance(envs, vec_env.VecFrameStack):
        axis = envs.stacked_obs.repeat_axis
        return [
            *inner,
            _frame_stack(
                envs.stacked_obs.n_stack, np.zeros_like, lambda frames: np.concatenate(frames, axis)
            ),
        ]
    return inner


def _env_transforms(env: gymnasium.Env[Any, Any]) -> list[Transform]:
    if not isinstance(env, gymnasium.Wrapper):
        return []
    if isinstance(env, _UNSUPPORTED):
        raise UsageError(f"as_policy cannot repeat what {type(env).__name__} does.")
    inner = _env_transforms(env.env)
    if isinstance(env, wrappers.FrameStackObservation):
        pad = np.copy if env.padding_type == "reset" else lambda _: env.padding_value
        return [*inner, _frame_stack(env.stack_size, pad, np.stack)]
    if isinstance(env, gymnasium.ObservationWrapper):
        frozen: Any = copy.copy(env)
        frozen.update_running_mean = False
        return [*inner, lambda inputs, _: np.stack([frozen.observation(row) for row in inputs])]
    return inner


def _frame_stack(size: int, pad: Callable[[Any], Any], join: Callable[[Any], Any]) -> Transform:
    def stack(inputs: Any, memories: Memories | None) -> Any:
        if memories is None:
            raise UsageError(
                "This model stacks frames, so it needs memories: a dict for the game in each row."
            )
        stacks = []
        for memory, frame in zip(memories, inputs, strict=True):
            frames = memory.setdefault(stack, deque([pad(frame)] * size, size))
            frames.append(frame)
            stacks.append(join(frames))
        return np.stack(stacks)

    return stack
