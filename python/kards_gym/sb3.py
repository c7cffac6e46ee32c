"""For Stable-Baselines3, which only this module and `_sb3_policy` import."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import DTypeLike, NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from ._batch import Batch, Flags, ObservationBatch
from ._render import METADATA, require_render_mode
from ._sb3_policy import as_policy
from .env import SubEnv, SubEnvs
from .errors import UsageError
from .policies import Opponent

__all__ = ["VecEnv", "as_policy"]


class VecEnv(vec_env.VecEnv):
    """Many games in one Node process. It gives what a `DummyVecEnv` of single envs would."""

    def __init__(
        self,
        env_id: str,
        num_envs: int,
        *,
        render_mode: str | None = None,
        dtype: DTypeLike = "float32",
        **options: Any,
    ) -> None:
        _refuse_both_seats(options.get("opponent"))
        require_render_mode(render_mode)
        self._batch = Batch(env_id, num_envs, AutoresetMode.SAME_STEP, dtype, options)
        self._envs = SubEnvs(self._batch, render_mode)
        self.render_mode = render_mode
        self.observation_layout = self._batch.layout
        super().__init__(self._batch.count, self._batch.observation_space(), self._batch.action_space())
        self.metadata = dict(METADATA)

    def reset(self) -> NDArray[Any]:
        starts = dict(enumerate(zip(self._seeds, self._options, strict=True)))
        self._reset_seeds()
        self._reset_options()
        current = self._batch.reset_each(starts)
        self.reset_infos = _infos(current)
        self._envs.print_if_human()
        return current.observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._batch.send(actions)

    def step_wait(self) -> VecEnvStepReturn:
        step = self._batch.recv()
        dones, infos = step.terminated | step.truncated, _infos(step.current)
        endings = zip(
            np.flatnonzero(dones).tolist(), step.final.observations, _infos(step.final), strict=True
        )
        for index, observation, info in endings:
            self.reset_infos[index], infos[index] = infos[index], info
            info["terminal_observation"] = observation
            if step.illegal[index]:
                info["illegal_action"] = True
        for info, truncated in zip(infos, step.truncated.tolist(), strict=True):
            info["TimeLimit.truncated"] = truncated
        self._envs.print_if_human()
        return step.current.observations, step.rewards, dones, infos

    def action_masks(self) -> Flags:
        """A row for each env, True for each legal action."""
        return self._batch.action_masks()

    def set_opponent(self, opponent: Opponent) -> None:
        """Games in progress keep their opponents, and each env's next game draws from these."""
        _refuse_both_seats(opponent)
        self._batch.set_opponent(opponent)

    def opponent_indices(self) -> NDArray[np.int64]:
        """The place of each game's opponent, in the list that it was drawn from."""
        return self._batch.opponent_indices()

    def state(self) -> NDArray[Any]:
        """Both seats' observations, by env and then by seat."""
        return self._batch.state()

    def get_images(self) -> list[Any]:
        return self.env_method("render") if self.render_mode == "rgb_array" else [None] * self.num_envs

    def close(self) -> None:
        self._batch.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        # Every wrapper reads this as it starts, which should not make an object for each env.
        if attr_name == "render_mode":
            return [self.render_mode for _ in self._get_indices(indices)]
        return [getattr(env, attr_name) for env in self._select(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        self.env_method("set_wrapper_attr", attr_name, value, indices=indices)

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        # MaskablePPO asks for these at every step.
        if method_name == "action_masks" and indices is None:
            return list(self.action_masks())
        return [getattr(env, method_name)(*method_args, **method_kwargs) for env in self._select(indices)]

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _select(self, indices: VecEnvIndices) -> list[SubEnv]:
        return self._envs.select(self._get_indices(indices))


def _refuse_both_seats(opponent: object) -> None:
    if "self" in (opponent if isinstance(opponent, list | tuple) else [opponent]):
        raise UsageError(
            "Stable-Baselines3 would take the rewards of both seats as one player's. "
            "For self-play, call set_opponent(as_policy(model)) in place of giving 'self'."
        )


def _infos(batch: ObservationBatch) -> list[dict[str, Any]]:
    rows = zip(batch.masks, batch.players.tolist(), strict=True)
    return [{"action_mask": mask, "player": player} for mask, player in rows]
