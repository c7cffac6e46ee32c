from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, NormalizeObservation, RecordEpisodeStatistics

from kards_gym import UsageError, VectorEnv, random_actions


@pytest.mark.filterwarnings("ignore::kards_gym.IllegalActionWarning")
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("opponent", ["random", "self"])
def test_is_gymnasiums_own_vector_of_single_envs(env_id, mode, opponent):
    options = {"opponent": opponent, "render_mode": "ansi", "num_envs": 2}
    ours = gymnasium.make_vec(env_id, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(
        env_id, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options
    )
    rng = np.random.default_rng(0)
    natural_endings = forfeits = 0
    with closing(ours), closing(theirs):
        assert isinstance(ours, VectorEnv)
        assert ours.metadata["autoreset_mode"] is mode
        assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
        np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
        for step in range(400):
            masks = ours.action_masks()
            actions = masks.argmin(axis=1) if step % 190 == 189 else random_actions(masks, rng)
            results = [envs.step(actions) for envs in (ours, theirs)]
            for *_, info in results:
                if "final_obs" in info:
                    info["final_obs"] = list(info["final_obs"])
            np.testing.assert_equal(*results)
            if results[0][2].any():
                assert ours.render() == theirs.render()
                forfeited = "illegal_action" in info.get("final_info", info)
                forfeits, natural_endings = forfeits + forfeited, natural_endings + (not forfeited)
    assert min(natural_endings, forfeits) > 0


def test_standard_wrappers_and_the_time_limit(env_id):
    inner = gymnasium.make_vec(env_id, 70, opponent="self", max_episode_steps=2, illegal_action="raise")
    with closing(DictInfoToList(NormalizeObservation(RecordEpisodeStatistics(inner)))) as envs:
        envs.reset(seed=0)
        # The third step only resets, and ignores its actions.
        for step in range(1, 7):
            actions = inner.action_masks().argmax(axis=1) if step % 3 else np.full(70, -1)
            observations, _, terminated, truncated, infos = envs.step(actions)
            assert not terminated.any()
            assert truncated.tolist() == [step % 3 == 2] * 70
            assert all(info["action_mask"].any() for info in infos)
            assert [info["episode"]["l"] for info in infos if "episode" in info] == [2] * truncated.sum()
    assert np.isfinite(observations).all()
    assert observations.min() < 0 < observations.max()


def test_a_batch_larger_than_any_buffer_arrives_whole():
    with (
        closing(VectorEnv("Kards-v0", 5000, opponent="self")) as envs,
        gymnasium.make("Kards-v0", opponent="self") as env,
    ):
        _, info = envs.reset(seed=0)
        actions = random_actions(info["action_mask"], np.random.default_rng(0))
        env.reset(seed=4999)
        assert (envs.step(actions)[0][-1] == env.step(actions[-1])[0]).all()


def test_refusals():
    with closing(VectorEnv("BossFight-v0", 2, illegal_action="raise")) as envs:
        envs.reset(seed=0)
        view = envs.view(0)
        for actions in ([0], [[0, 0]], [0, [0]], [0.0, 0.0], [0, 2**32], [0, 11], [0, 9], 0):
            with pytest.raises(UsageError):
                envs.step(actions)
        with pytest.raises(UsageError, match="seed"):
            envs.reset(seed=[1, 5])
        assert envs.view(0) == view
    with pytest.raises(UsageError, match="num_envs must be a whole number from 1 to 1048576"):
        VectorEnv("BossFight-v0", 2**20 + 1)
    with pytest.raises(UsageError, match="autoreset_mode"):
        VectorEnv("BossFight-v0", 2, autoreset_mode=AutoresetMode.DISABLED)


def test_random_actions_are_uniform_among_the_legal_ones():
    masks = np.tile(np.array([[0, 0, 0, 0], [1, 0, 1, 1], [0, 0, 0, 0], [0, 1, 0, 0]], np.int8), (3000, 1))
    actions = random_actions(masks, np.random.default_rng(0)).reshape(-1, 4)
    assert (actions[:, [0, 2, 3]] == [0, 0, 1]).all()
    assert np.bincount(actions[:, 1]).tolist() == pytest.approx([1000, 0, 1000, 1000], rel=0.1)
    assert random_actions(masks[:1], np.random.default_rng(0)).tolist() == [0]
