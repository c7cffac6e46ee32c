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

Transform = Callable[[Any, Memories], Any]

_PASS_ENV = "Pass the model's env to load, inside the same wrappers."
# Their observations depend on more than the earlier observations of the game.
_UNSUPPORTED = (wrappers.DelayObservation, wrappers.MaxAndSkipObservation, wrappers.TimeAwareObservation)


def as_policy(
    model: BaseAlgorithm, *, deterministic: bool = False, frozen: bool = False, observation: str | None = None
) -> ModelPolicy:
    """A model as an agent. It chooses among the legal actions only. DQN takes its best one.

    It follows the model as that trains on, unless it is `frozen`. `observation` is the kind that the model
    reads, which is by default that of its env.
    """
    network: Any = model.policy
    if not (hasattr(network, "q_net") or hasattr(network, "get_distribution")):
        raise UsageError(f"as_policy takes models such as PPO, A2C and DQN, not {type(model).__name__}.")
    envs = model.get_env()
    transforms = _vec_transforms(envs, frozen)
    # A saved model keeps its last input, and the game itself gives only whole numbers.
    if envs is None and isinstance(model._last_obs, np.ndarray) and (model._last_obs % 1).any():
        raise UsageError(f"This model trained on normalised observations. {_PASS_ENV}")
    player = _Player(_copy_network(network) if frozen else network, transforms, deterministic)
    # The values of a model that learned from scaled rewards are not in the game's units.
    normaliser = model.get_vec_normalize_env()
    has_values = hasattr(network, "predict_values") and not (normaliser and normaliser.norm_reward)
    return ModelPolicy(
        player.probabilities_with if player.remembers else player.probabilities,
        player.values if has_values and not player.remembers else None,
        player.remembers,
        observation,
        _game_options(envs),
        getattr(model.observation_space, "high", None) if envs is None else None,
    )


class _Player:
    def __init__(self, network: Any, transforms: list[Transform], deterministic: bool) -> None:
        self._network, self._transforms = network, transforms
        self._is_recurrent = hasattr(network, "lstm_actor")
        self._is_q_network = hasattr(network, "q_net")
        self._is_greedy = deterministic or self._is_q_network
        self.remembers = self._is_recurrent or any(isinstance(one, _FrameStack) for one in transforms)

    def probabilities(self, observations: Any, masks: Flags) -> NDArray[np.float32]:
        return self.probabilities_with(observations, masks, ())

    def probabilities_with(
        self, observations: Any, masks: Flags, memories: Memories | None
    ) -> NDArray[np.float32]:
        if memories is None:
            raise UsageError("This model needs memories: a dict for the game in each row.")
        with torch.no_grad():
            scores = self._scores(self._inputs(observations, memories), memories).cpu()
            scores = scores.masked_fill(torch.from_numpy(masks == 0), -torch.inf)
            if self._is_greedy:
                return np.asarray(
                    torch.zeros_like(scores).scatter(1, scores.argmax(1, keepdim=True), 1.0).numpy()
                )
            return np.asarray(scores.softmax(1).numpy())

    def values(self, observations: Any, masks: Flags) -> NDArray[np.float32]:
        with torch.no_grad():
            return np.asarray(
                self._network.predict_values(self._inputs(observations, ()))[:, 0].cpu().numpy()
            )

    def _inputs(self, inputs: Any, memories: Memories) -> Any:
        for transform in self._transforms:
            inputs = transform(inputs, memories)
        expected = self._network.observation_space.shape
        if inputs.shape[1:] != expected:
            raise UsageError(
                f"The model takes observations of shape {expected}, and this game gives {inputs.shape[1:]}. "
                f"{_PASS_ENV} Or give as_policy the observation that it reads."
            )
        if self._network.training:
            self._network.set_training_mode(False)
        return self._network.obs_to_tensor(inputs)[0]

    def _scores(self, inputs: Any, memories: Memories) -> Any:
        network = self._network
        if self._is_q_network:
            return network.q_net(inputs)
        if not self._is_recurrent:
            return network.get_distribution(inputs).distribution.logits
        # A memory holds the LSTM's hidden and cell states, by layer.
        blank = torch.zeros(
            2, network.lstm_actor.num_layers, network.lstm_actor.hidden_size, device=network.device
        )
        before = torch.stack([memory.get(self, blank) for memory in memories], dim=2)
        starts = torch.zeros(len(memories), device=network.device)
        distribution, after = network.get_distribution(inputs, tuple(before), starts)
        for memory, state in zip(memories, torch.stack(after).unbind(2), strict=True):
            memory[self] = state
        return distribution.distribution.logits


def _copy_network(network: Any) -> Any:
    """The optimizer is left out, and so is the last distribution, whose tensors cannot be copied."""
    replaced: dict[int, Any] = {id(network.optimizer): None}
    if hasattr(network, "action_dist"):
        replaced[id(network.action_dist)] = blank = copy.copy(network.action_dist)
        blank.distribution = None
    return copy.deepcopy(network, replaced)


def _game_options(envs: vec_env.VecEnv | None) -> dict[str, Any] | None:
    if envs is None or not envs.has_attr("game_options"):
        return None
    return dict(envs.get_attr("game_options", 0)[0])


def _vec_transforms(envs: vec_env.VecEnv | None, frozen: bool) -> list[Transform]:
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
        return _env_transforms(envs.envs[0], frozen)
    if not isinstance(envs, vec_env.VecEnvWrapper):
        return []
    inner = _vec_transforms(envs.venv, frozen)
    if isinstance(envs, vec_env.VecNormalize):
        # A copy has the statistics, and no envs.
        normaliser = copy.deepcopy(envs) if frozen else envs
        return [*inner, lambda inputs, _: normaliser.normalize_obs(inputs)]
    if isinstance(envs, vec_env.VecFrameStack):
        axis = envs.stacked_obs.repeat_axis
        return [
            *inner,
            _FrameStack(envs.stacked_obs.n_stack, np.zeros_like, lambda frames: np.concatenate(frames, axis)),
        ]
    return inner


def _env_transforms(env: gymnasium.Env[Any, Any], frozen: bool) -> list[Transform]:
    if not isinstance(env, gymnasium.Wrapper):
        return []
    if isinstance(env, _UNSUPPORTED):
        raise UsageError(f"as_policy cannot repeat what {type(env).__name__} does.")
    inner = _env_transforms(env.env, frozen)
    if isinstance(env, wrappers.FrameStackObservation):
        pad = np.copy if env.padding_type == "reset" else lambda _: env.padding_value
        return [*inner, _FrameStack(env.stack_size, pad, np.stack)]
    if isinstance(env, gymnasium.ObservationWrapper):
        wrapper: Any = copy.deepcopy(env, {id(env.env): env.env}) if frozen else copy.copy(env)
        wrapper.update_running_mean = False
        return [*inner, lambda inputs, _: np.stack([wrapper.observation(row) for row in inputs])]
    return inner


class _FrameStack:
    def __init__(self, size: int, pad: Callable[[Any], Any], join: Callable[[Any], Any]) -> None:
        self._size, self._pad, self._join = size, pad, join

    def __call__(self, inputs: Any, memories: Memories) -> Any:
        stacks = []
        for memory, frame in zip(memories, inputs, strict=True):
            frames = memory.setdefault(self, deque([self._pad(frame)] * self._size, self._size))
            frames.append(frame)
            stacks.append(self._join(frames))
        return np.stack(stacks)
