from contextlib import closing

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium import wrappers
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.callbacks import EvalCallback
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import (
    DummyVecEnv,
    SubprocVecEnv,
    VecFrameStack,
    VecMonitor,
    VecNormalize,
)
from support import ROOT, cli_json

from kards_gym import UsageError, random_actions, rate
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
            envs.set_options([{"hands": {"player": [2, 2, 0]}}, {"hands": {"player": [0, 1, 3]}}])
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


BOSS = "kards_gym:BossFight-v0"
TINY = {"n_steps": 16, "batch_size": 16, "n_epochs": 1, "seed": 0}


@pytest.mark.filterwarnings("error", "ignore::kards_gym.IllegalActionWarning")
def test_an_id_is_enough(env_id):
    with closing(PPO("MlpPolicy", f"kards_gym:{env_id}", **TINY).learn(16).get_env()) as envs:
        assert envs.render().ndim == 3


@pytest.mark.parametrize("kind", [DummyVecEnv, SubprocVecEnv])
def test_make_vec_env_keeps_normalised_observations(kind):
    fork = {"start_method": "fork"} if kind is SubprocVecEnv else {}
    with closing(VecNormalize(make_vec_env(BOSS, 2, vec_env_cls=kind, vec_env_kwargs=fork))) as envs:
        model = PPO("MlpPolicy", envs, **TINY).learn(32)
    assert -10 <= model.rollout_buffer.observations.min() < 0 < model.rollout_buffer.observations.max() <= 10


@pytest.mark.filterwarnings("ignore:Evaluation environment", "ignore:Training and eval")
def test_a_saved_model_moves_between_the_kinds_of_env(tmp_path):
    with closing(VecEnv(BOSS, 2)) as envs, gymnasium.make(BOSS) as env:
        PPO("MlpPolicy", envs, **TINY).learn(32, EvalCallback(env, eval_freq=8, verbose=0)).save(
            tmp_path / "a"
        )
        PPO.load(tmp_path / "a", env).learn(16).save(tmp_path / "b")
        assert (
            len(evaluate_policy(PPO.load(tmp_path / "b", envs), envs, 4, return_episode_rewards=True)[0]) == 4
        )


def test_self_play_is_refused():
    with pytest.raises(UsageError, match="both seats"):
        VecEnv(BOSS, 2, opponent="self")


def test_attributes_methods_and_images_match_a_dummy_vec_env():
    ours = VecEnv(BOSS, 3, render_mode="rgb_array")
    theirs = DummyVecEnv([lambda: gymnasium.make(BOSS, render_mode="rgb_array")] * 3)

    def use(envs):
        envs.seed(1)
        envs.reset()
        envs.set_attr("label", "last", indices=-1)
        return [
            envs.has_attr("label"),
            envs.get_attr("label", [2]),
            envs.get_attr("np_random_seed"),
            envs.env_method("describe", 0, indices=1),
            envs.env_method("get_wrapper_attr", "render_mode"),
            envs.env_method("reset", seed=9, indices=[1]),
            envs.env_method("view"),
            envs.render(),
        ]

    with closing(ours), closing(theirs):
        np.testing.assert_equal(use(ours), use(theirs))


@pytest.mark.parametrize("algorithm", [A2C, DQN])
def test_as_policy_chooses_what_the_model_does_among_the_legal_actions(algorithm):
    with closing(VecEnv(BOSS, 32)) as envs:
        model = algorithm("MlpPolicy", envs, seed=0)
        observations, masks = envs.reset(), envs.action_masks()
    policy = as_policy(model, deterministic=True)
    best = model.predict(observations, deterministic=True)[0]
    assert (policy(observations.astype(np.uint8), np.ones_like(masks)) == best).all()
    masks[np.arange(32), best] = False
    assert masks[np.arange(32), policy(observations.astype(np.uint8), masks)].all()


def wrap_one(wrap):
    return lambda **options: DummyVecEnv([lambda: wrap(gymnasium.make(BOSS, **options))])


@pytest.mark.parametrize(
    "make",
    [
        lambda **options: VecFrameStack(VecNormalize(VecEnv(BOSS, 1, **options)), 3),
        lambda **options: VecNormalize(VecFrameStack(VecEnv(BOSS, 1, **options), 3)),
        wrap_one(lambda env: wrappers.FrameStackObservation(env, 3)),
        wrap_one(
            lambda env: wrappers.FlattenObservation(
                wrappers.FrameStackObservation(env, 3, padding_type="zero")
            )
        ),
        wrap_one(wrappers.NormalizeObservation),
    ],
)
def test_as_policy_shows_the_model_what_its_wrappers_would(make):
    with closing(make(opponent="random")) as envs:
        model = PPO("MlpPolicy", envs, **TINY).learn(16)
        envs.training = False
        envs.env_method("set_wrapper_attr", "update_running_mean", False)
        policy, inputs, expected, memory, lengths = as_policy(model), [], [], {}, [0]
        model.policy.pi_features_extractor.register_forward_pre_hook(lambda _, x: inputs.append(x[0].numpy()))
        with gymnasium.make(BOSS, opponent="random") as plain:
            envs.seed(5)
            wrapped, (observation, info) = envs.reset(), plain.reset(seed=5)
            while len(lengths) < 9:
                expected.append(wrapped.copy())
                actions = policy(observation[None], info["action_mask"][None] == 1, [memory])
                wrapped = envs.step(actions)[0]
                observation, _, terminated, _, info = plain.step(actions[0])
                lengths[-1] += 1
                if terminated:
                    memory, lengths, (observation, info) = {}, [*lengths, 0], plain.reset()
    assert max(lengths) > 3
    np.testing.assert_allclose(np.array(inputs), np.array(expected), rtol=1e-5)
    assert rate(as_policy(model), BOSS, "random", games=20).games == 20


def test_as_policy_refuses_a_model_whose_inputs_it_cannot_rebuild(tmp_path):
    for wrap in (VecNormalize, lambda envs: VecFrameStack(envs, 2)):
        with closing(wrap(VecEnv(BOSS, 2))) as envs:
            PPO("MlpPolicy", envs, **TINY).learn(32).save(tmp_path / "model")
        with pytest.raises(UsageError, match="env to load"):
            rate(as_policy(PPO.load(tmp_path / "model")), BOSS, "random", games=2)
    with wrappers.DelayObservation(gymnasium.make(BOSS), 1) as env, pytest.raises(UsageError, match="Delay"):
        as_policy(PPO("MlpPolicy", env, **TINY))


def test_a_model_is_rated_on_the_game_that_it_trained_on():
    with closing(VecEnv(BOSS, 2, floor=10, opponent="random")) as envs:
        model = PPO("MlpPolicy", envs, **TINY)
    policy = as_policy(model, deterministic=True)
    default, own, other = (
        rate(policy, BOSS, "random", games=2, floor=floor).options for floor in (None, 10, 4)
    )
    assert default == own != other
    assert rate(policy, BOSS, "random", games=2, round_limit=5).options == own | {"roundLimit": 5}


def test_a_model_that_is_loaded_without_its_env_is_not_rated_on_another_floor(tmp_path):
    def load(floor):
        with closing(VecEnv(BOSS, 2, floor=floor)) as envs:
            PPO("MlpPolicy", envs, **TINY).save(tmp_path / "model")
        return as_policy(PPO.load(tmp_path / "model"))

    assert rate(load(4), BOSS, "random", games=2).options["floor"] == 4
    policy = load(10)
    with pytest.raises(UsageError, match="other sizes"):
        rate(policy, BOSS, "random", games=2)
    assert rate(policy, BOSS, "random", games=2, floor=10).options["floor"] == 10


def test_an_env_plays_the_game_of_the_run_that_is_its_opponent(tmp_path):
    cli_json("train", "boss", "--floor", "10", "--steps", "256", "--workers", "1", "--out", tmp_path)
    with (
        closing(VecEnv(BOSS, 2, opponent=tmp_path)) as envs,
        closing(VecEnv(BOSS, 2, floor=10, opponent=tmp_path)) as same,
    ):
        envs.seed(0)
        same.seed(0)
        assert (envs.reset() == same.reset()).all()
        policy = as_policy(PPO("MlpPolicy", envs, **TINY))
    assert rate(policy, BOSS, "random", games=2).options["floor"] == 10


def test_a_model_is_rated_with_the_cards_and_plugins_of_its_env():
    files = {
        "cards": ROOT / "examples" / "cards.yaml",
        "plugins": ROOT / "examples" / "plugins" / "attacks-hq.js",
    }
    with closing(VecEnv("Kards-v0", 2, mulligan=False, **files)) as envs:
        policy = as_policy(PPO("MlpPolicy", envs, **TINY))
    options = rate(policy, "Kards-v0", "random", games=2).options
    assert options["decks"] == ["own-cards", "own-cards"]
    assert options == rate("random", "Kards-v0", "random", games=2, mulligan=False, **files).options


def test_a_live_opponent_follows_its_model_and_a_frozen_one_does_not():
    with closing(VecNormalize(VecEnv(BOSS, 4, seat="random"))) as envs:
        model = PPO("MlpPolicy", envs, **TINY).learn(64)
        live, frozen = as_policy(model), as_policy(model, frozen=True)
        envs.set_opponent([live, frozen])
        inputs = envs.get_original_obs(), envs.action_masks()
        before = live.probabilities(*inputs)
        model.learn(128)
        assert set(envs.opponent_indices()) <= {0, 1}
    np.testing.assert_equal(frozen.probabilities(*inputs), before)
    assert (live.probabilities(*inputs) != before).any()
    assert rate(live, BOSS, frozen, games=20) == rate(live, BOSS, frozen, games=20)


def test_maskable_ppo_plays_itself_where_sb3_contrib_is_installed():
    contrib = pytest.importorskip("sb3_contrib")
    with closing(VecEnv("Kards-v0", 4, illegal_action="raise")) as envs:
        model = contrib.MaskablePPO("MlpPolicy", envs, **TINY)
        envs.set_opponent(as_policy(model))
        model.learn(128)
        observations, masks = envs.reset(), envs.action_masks()
    best = model.predict(observations, action_masks=masks, deterministic=True)[0]
    np.testing.assert_equal(as_policy(model, deterministic=True, frozen=True)(observations, masks), best)


def test_recurrent_ppo_remembers_where_sb3_contrib_is_installed():
    contrib = pytest.importorskip("sb3_contrib")
    with closing(VecEnv(BOSS, 3)) as envs:
        shape = {"lstm_hidden_size": 16, "n_lstm_layers": 2}
        model = contrib.RecurrentPPO("MlpLstmPolicy", envs, policy_kwargs=shape, **TINY).learn(48)
        policy, memories, state = as_policy(model, deterministic=True), [{}, {}, {}], None
        for _ in range(4):
            observations = envs.reset()
            best, state = model.predict(observations, state, deterministic=True)
            np.testing.assert_equal(policy(observations, np.ones((3, 11), bool), memories), best)
    kept = np.stack([next(iter(memory.values())) for memory in memories], axis=2)
    np.testing.assert_allclose(kept, state, atol=1e-6)
    assert rate(policy, BOSS, "random", games=20).games == 20
