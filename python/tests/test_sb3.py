from contextlib import closing

import gymnasium
import numpy as np
import pytest
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor, VecNormalize

from kards_gym import random_actions, rate
from kards_gym.sb3 import VecEnv, as_policy

pytestmark = pytest.mark.filterwarnings("ignore::kards_gym.IllegalActionWarning")
torch.set_num_threads(1)


@pytest.mark.filterwarnings("error", "ignore::kards_gym.IllegalActionWarning")
def test_passes_the_checker_without_a_warning(env_id):
    with gymnasium.make(env_id, render_mode="ansi") as env:
        check_env(env, skip_render_check=False)


def test_is_a_dummy_vec_env_of_single_envs():
    ours = VecEnv("BossFight-v0", 2, max_episode_steps=3)
    theirs = DummyVecEnv([lambda: gymnasium.make("BossFight-v0", max_episode_steps=3)] * 2)
    rng = np.random.default_rng(0)
    endings = set()
    with closing(ours), closing(theirs):
        for envs in (ours, theirs):
            envs.seed(3)
            envs.set_options({"hands": {"player": [2, 2, 0]}})
        np.testing.assert_equal(ours.reset(), theirs.reset())
        assert ours.has_attr("action_masks")
        for step in range(200):
            masks = np.stack(ours.env_method("action_masks"))
            np.testing.assert_equal(masks, np.stack(theirs.env_method("action_masks")))
            actions = masks.argmin(axis=1) if step % 50 == 0 else random_actions(masks, rng)
            result = ours.step(actions)
            np.testing.assert_equal(result, theirs.step(actions))
            np.testing.assert_equal(ours.reset_infos, theirs.reset_infos)
            ended = [info for info in result[3] if "terminal_observation" in info]
            endings |= {(info["TimeLimit.truncated"], "illegal_action" in info) for info in ended}
    assert endings == {(False, False), (True, False), (False, True)}


def test_plain_ppo_learns_to_beat_random_in_the_boss_fight():
    def win_rate():
        """Unmasked, so each illegal action is a lost game."""
        returns, _ = evaluate_policy(model, envs, 1000, deterministic=False, return_episode_rewards=True)
        return np.mean(np.array(returns) > 0)

    with closing(
        VecNormalize(VecMonitor(VecEnv("BossFight-v0", 128, opponent="random")), norm_reward=False)
    ) as envs:
        model = PPO("MlpPolicy", envs, n_steps=16, batch_size=512, n_epochs=4, learning_rate=2e-3, seed=0)
        before = win_rate()
        model.learn(100_000)
        after = win_rate()
    rating = rate(as_policy(model), "BossFight-v0", "random")
    print(f"Unmasked: {before:.1%} before and {after:.1%} after. In the arena: {rating}")
    assert before < 0.4
    assert after > 0.7
    assert rating.interval[0] > 0.7
