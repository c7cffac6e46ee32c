import sys
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, NormalizeObservation, RecordEpisodeStatistics

from kards_gym import UsageError, VectorEnv, random_actions


@pytest.mark.filterwarnings("ignore::kards_gym.IllegalActionWarning")
@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize("opponent", ["random", "self"])
def test_is_gymnasiums_own_vector_of_single_envs(env_id, mode, opponent):
    options = {"opponent": opponent, "render_mode": "ansi", "num_envs": 2, "dtype": np.uint8}
    ours = gymnasium.make_vec(env_id, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(
        env_id, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options
    )
    both, rng = (ours, theirs), np.random.default_rng(0)
    natural_endings = forfeits = 0
    with closing(ours), closing(theirs):
        assert isinstance(ours, VectorEnv)
        assert ours.metadata["autoreset_mode"] is mode
        assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
        np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
        for step in range(400):
            masks = ours.action_masks()
            actions = masks.argmin(axis=1) if step % 190 == 189 else random_actions(masks, rng)
            results = [envs.step(actions) for envs in both]
            for *_, info in results:
                if "final_obs" in info:
                    info["final_obs"] = list(info["final_obs"])
            np.testing.assert_equal(*results)
            if (ended := results[0][2]).any():
                assert ours.render() == theirs.render()
                if mode is AutoresetMode.DISABLED:
                    np.testing.assert_equal(*(envs.reset(options={"reset_mask": ended})[0] for envs in both))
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
        for seed in ([1], [1, -5], [1, "5"]):
            with pytest.raises(UsageError, match="seed"):
                envs.reset(seed=seed)
        for mask in ([True], [1, 0]):
            with pytest.raises(UsageError, match="reset_mask"):
                envs.reset(options={"reset_mask": mask})
        with pytest.raises(UsageError, match="when the env is made"):
            envs.set_attr("floor", 7)
        assert envs.view(0) == view
    with pytest.raises(UsageError, match="num_envs must be a whole number from 1 to 1048576"):
        VectorEnv("BossFight-v0", 2**20 + 1)
    with pytest.raises(UsageError, match="autoreset_mode"):
        VectorEnv("BossFight-v0", 2, autoreset_mode="Never")


@pytest.mark.parametrize("width", [11, 200, 299, 304])
@pytest.mark.parametrize("dtype", [np.int8, np.bool_, np.float32])
def test_random_actions_suit_masks_of_any_width(width, dtype):
    legal = [0, 2, 7, 8, width - 1]
    masks = np.zeros((9000, width), dtype)
    masks[0::3, legal], masks[1::3] = 1, 1
    some, every, none = random_actions(masks, np.random.default_rng(0)).reshape(-1, 3).T
    actions, counts = np.unique(some, return_counts=True)
    assert (actions.tolist(), counts.tolist()) == (legal, pytest.approx([600] * 5, rel=0.15))
    assert (every.min(), every.max(), none.any()) == (0, width - 1, False)
    assert random_actions(masks[:0], np.random.default_rng(0)).shape == (0,)


@pytest.mark.parametrize("width", [11, 200, 304])
def test_a_seed_gives_the_random_actions_of_the_first_release(width):
    masks = np.random.default_rng(1).random((300, width)) < np.linspace(0, 1, 300)[:, None]
    draws = zip(map(np.flatnonzero, masks), np.random.default_rng(0).random(300), strict=True)
    expected = [legal[-1 - int(draw * len(legal))] if len(legal) else 0 for legal, draw in draws]
    assert random_actions(masks, np.random.default_rng(0)).tolist() == expected


def test_random_actions_are_uniform_among_the_legal_ones():
    masks = np.tile(np.array([[0, 0, 0, 0], [1, 0, 1, 1], [0, 0, 0, 0], [0, 1, 0, 0]], np.int8), (3000, 1))
    actions = random_actions(masks, np.random.default_rng(0)).reshape(-1, 4)
    assert (actions[:, [0, 2, 3]] == [0, 0, 1]).all()
    assert np.bincount(actions[:, 1]).tolist() == pytest.approx([1000, 0, 1000, 1000], rel=0.1)
    assert random_actions(masks[:1], np.random.default_rng(0)).tolist() == [0]


@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_seed_lists_and_reset_masks_match_gymnasiums_own(mode):
    options = {"num_envs": 3, "opponent": "self", "max_episode_steps": 2}
    ours = gymnasium.make_vec("Kards-v0", autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(
        "Kards-v0", vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options
    )

    def reset(seed, *mask):
        masked = {"reset_mask": np.array(mask, bool)} if mask else {}
        np.testing.assert_equal(*(envs.reset(seed=seed, options=dict(masked))[0] for envs in (ours, theirs)))
        assert ours.get_attr("np_random_seed") == theirs.get_attr("np_random_seed")

    def step():
        actions = ours.action_masks().argmax(axis=1)
        np.testing.assert_equal(ours.step(actions)[:4], theirs.step(actions)[:4])

    with closing(ours), closing(theirs):
        reset([7, 2**70, 7])
        step()
        reset([1, 2, None], 1, 0, 1)
        step()
        # Env 1 has just ended, and is left so.
        reset(20, 1, 0, 0)
        if mode is AutoresetMode.DISABLED:
            with pytest.raises(UsageError, match=r"Env 1.*has ended"):
                step()
            reset(None, 0, 1, 0)
        step()
        assert ours.call("view") == theirs.call("view")


def test_a_partial_reset_keeps_the_other_envs_statistics():
    with closing(RecordEpisodeStatistics(VectorEnv("Kards-v0", 2))) as envs:
        envs.step(envs.reset(seed=0)[1]["action_mask"].argmax(axis=1))
        envs.reset(options={"reset_mask": np.array([True, False])})
        assert envs.episode_lengths.tolist() == [0, 1]


def test_np_random_seed_repeats_the_games():
    with closing(VectorEnv("Kards-v0", 2)) as envs:
        first, _ = envs.reset()
        assert (envs.reset(seed=envs.np_random_seed)[0] == first).all()


def test_call_get_attr_and_set_attr():
    with closing(gymnasium.make_vec("BossFight-v0", 2, render_mode="rgb_array")) as envs:
        envs.reset(seed=0)
        np.testing.assert_equal(np.stack(envs.call("action_masks")), envs.action_masks())
        np.testing.assert_equal(envs.call("render"), envs.render())
        assert all("good" in text for text in envs.call("describe", 0))
        assert envs.get_attr("action_space") == (envs.single_action_space,) * 2
        envs.set_attr("label", ["a", "b"])
        assert envs.get_attr("label") == ("a", "b")
        with pytest.raises(AttributeError, match="gravity"):
            envs.get_attr("gravity")


def test_players_are_signed_and_masks_are_the_callers_own():
    options = {"opponent": "self", "autoreset_mode": "SameStep", "max_episode_steps": 1}
    with closing(VectorEnv("BossFight-v0", 2, **options)) as envs:
        infos = envs.step(envs.reset(seed=0)[1]["action_mask"].argmax(axis=1))[4]
        assert (1 - 2 * infos["final_info"]["player"]).tolist() == [-1, -1]
        assert (infos["player"] - 1).tolist() == [-1, -1]
        infos["action_mask"][:] = 0
        assert envs.action_masks().any(axis=1).all()


def test_human_mode_prints_every_step(capsys):
    with closing(VectorEnv("BossFight-v0", 2, render_mode="human", opponent="self")) as envs:
        envs.step(envs.reset(seed=0)[1]["action_mask"].argmax(axis=1))
    assert capsys.readouterr().out.count("Round 1 of") == 4


def test_send_and_recv_are_a_step_in_two_halves():
    with closing(VectorEnv("Kards-v0", 4)) as envs, closing(VectorEnv("Kards-v0", 4)) as plain:
        envs.reset(seed=0), plain.reset(seed=0)
        with pytest.raises(UsageError, match="send"):
            envs.recv()
        for _ in range(20):
            actions = envs.action_masks().argmax(axis=1)
            envs.send(actions)
            with pytest.raises(UsageError, match="recv"):
                envs.step(actions)
            np.testing.assert_equal(envs.recv(), plain.step(actions))
        envs.send(envs.action_masks().argmax(axis=1))
        np.testing.assert_equal(envs.reset(seed=1), plain.reset(seed=1))


def test_batches_that_overlap_stop_polling_when_cores_are_short():
    with closing(VectorEnv("BossFight-v0", 4)) as first, closing(VectorEnv("BossFight-v0", 4)) as second:
        for envs in (first, second):
            envs.reset(seed=0)
            envs._batch._spare_cores, envs._batch.bridge._polls = 1, True
            envs.send(envs.action_masks().argmax(axis=1))
        assert [envs._batch.bridge._polls for envs in (first, second)] == [True, False]
        np.testing.assert_equal(first.recv(), second.recv())


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_threads_and_shared_memory_give_the_same_steps_and_never_overwrite_one(mode):
    def play(keep, **options):
        rng, kept = np.random.default_rng(0), []
        with closing(VectorEnv("BossFight-v0", 512, autoreset_mode=mode, **options)) as envs:
            envs.reset(seed=0)
            for step in range(30):
                result = envs.step(random_actions(envs.action_masks(), rng))
                # More are kept than there are slots, and the slots of the others are used again.
                kept += [keep(result[0]), result[1]] if step % 3 == 0 else []
            return kept, envs.state()

    np.testing.assert_equal(play(lambda rows: rows[:], workers=2), play(np.copy))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the shared memory.")
def test_shared_memory_is_used_again_and_gives_what_the_socket_does():
    with closing(VectorEnv("Kards-v0", 64)) as envs, closing(VectorEnv("Kards-v0", 64)) as plain:
        plain._batch._slots.release()
        envs.reset(seed=0), plain.reset(seed=0)
        rng, addresses, endings = np.random.default_rng(0), set(), 0
        for _ in range(60):
            actions = random_actions(envs.action_masks(), rng)
            result = envs.step(actions)
            np.testing.assert_equal(result, plain.step(actions))
            assert np.shares_memory(result[0], np.frombuffer(envs._batch._slots._memory, np.uint8))
            addresses.add(result[0].ctypes.data)
            endings += result[2].sum()
    assert len(addresses) == 2
    assert endings > 0


def test_threads_refuse_an_opponent_that_python_plays():
    with pytest.raises(UsageError, match=r"workers|thread"):
        VectorEnv("BossFight-v0", 64, workers=2, opponent=lambda _, masks: masks.argmax(axis=1))
