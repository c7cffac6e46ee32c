import copy
import json
import subprocess
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import NormalizeObservation, RecordEpisodeStatistics, TimeLimit
from support import ROOT

from kards_gym import IllegalActionWarning, UsageError


def first_legal(info):
    return info["action_mask"].argmax()


@pytest.mark.filterwarnings("error", "ignore::kards_gym.IllegalActionWarning")
def test_passes_gymnasiums_checker_without_a_warning(env_id):
    with gymnasium.make(f"kards_gym:{env_id}") as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize(
    ("env_id", "keywords", "options", "opponent"),
    [
        ("Kards-v0", {"decks": ["japan", "soviet"]}, {"decks": ["japan", "soviet"]}, "greedy"),
        ("Kards-v0", {"mulligan": False}, {"mulligan": False}, "self"),
        ("BossFight-v0", {"floor": 7, "hand_size": 4}, {"floor": 7, "handSize": 4}, "ismcts:iterations=20"),
    ],
)
def test_a_seed_gives_the_trajectory_that_it_gives_in_typescript(env_id, keywords, options, opponent):
    seed = 2**40 + 3
    request = json.dumps({"id": env_id, "options": options, "opponent": opponent, "seed": seed, "steps": 400})
    log = json.loads(subprocess.check_output(["node", Path(__file__).with_name("trajectory.mjs"), request]))
    assert sum(step["terminated"] for step in log) >= 2

    def show(observation, info):
        return [observation.tolist(), info["action_mask"].tolist(), info["player"]]

    with gymnasium.make(env_id, opponent=opponent, **keywords) as env:
        observation, info = env.reset(seed=seed)
        for step in log:
            assert show(observation, info) == step["before"]
            observation, reward, terminated, truncated, info = env.step(step["action"])
            assert show(observation, info) == step["after"]
            assert (reward, terminated, truncated) == (step["reward"], step["terminated"], False)
            if terminated:
                observation, info = env.reset()


def test_standard_wrappers(env_id):
    inner = TimeLimit(gymnasium.make(env_id, opponent="self"), 2)
    with NormalizeObservation(RecordEpisodeStatistics(inner)) as env:
        _, info = env.reset(seed=0)
        info = env.step(first_legal(info))[4]
        observation, _, terminated, truncated, info = env.step(first_legal(info))
    assert (terminated, truncated, info["episode"]["l"]) == (False, True, 2)
    assert observation.dtype == np.float32
    assert 0 < np.abs(observation).max() < 2


def test_an_illegal_action_loses_and_warns_once(env_id):
    with gymnasium.make(env_id) as env, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for seed in range(3):
            _, info = env.reset(seed=seed)
            _, reward, terminated, _, info = env.step(info["action_mask"].argmin())
            assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
            assert not info["action_mask"].any()
    assert [warning.category for warning in caught] == [IllegalActionWarning]


def test_a_refused_call_changes_nothing():
    with gymnasium.make("BossFight-v0", illegal_action="raise").unwrapped as env:
        with pytest.raises(UsageError, match=r"Call reset\(\) first"):
            env.step(0)
        _, info = env.reset(seed=0)
        view = env.view()
        for action in (info["action_mask"].argmin(), -1, 11, 2**32, 0.5, "0", None, np.zeros(2, int)):
            with pytest.raises(UsageError, match=r"illegal|whole number"):
                env.step(action)
        for seed in (-1, 0.5, "7", [1]):
            with pytest.raises(UsageError, match="seed"):
                env.reset(seed=seed)
        with pytest.raises(UsageError, match="Unknown reset option"):
            env.reset(options={"hand": 1})
        assert env.view() == view
        while not env.step(env.action_masks().argmax())[2]:
            pass
        with pytest.raises(UsageError, match="has ended"):
            env.step(0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hand_sise": 3}, 'Did you mean "hand_size"'),
        ({"hand_size": 0}, "^hand_size must be a whole number"),
        ({"opponent": "honnest"}, 'Did you mean "honest"'),
        ({"opponent": len}, r"must take \(observations, masks\)"),
        ({"floor": float("nan")}, "cannot be sent"),
        ({"floor": {(4, 7): 1}}, "cannot be sent"),
        ({"illegal_action": "throw"}, '"lose", "raise"'),
    ],
)
def test_refuses_options_in_pythons_names(options, message):
    with pytest.raises(UsageError, match=message):
        gymnasium.make("BossFight-v0", **options)


def test_takes_files_and_any_agent(tmp_path, capfd):
    agent = tmp_path / "noisy agent.mjs"
    agent.write_text("export default { act(seat) { console.log('thinking'); return seat.randomAction(); } };")
    folder = ROOT / "examples" / "plugins"
    files = {
        "cards": folder / "cards.yaml",
        "plugins": sorted(folder.glob("*.js")),
        "decks": folder / "deck.txt",
    }
    with gymnasium.make("Kards-v0", opponent=agent, seat=np.int64(1), **files) as env:
        assert env.reset(seed=0)[1]["player"] == 1
    assert "thinking" in capfd.readouterr().err


def test_text_and_masks(capsys):
    with gymnasium.make("BossFight-v0", render_mode="ansi").unwrapped as env:
        observation, info = env.reset(seed=0, options={"hands": {"player": (3, 0, 0)}})
        kept = observation.copy()
        text = env.render()
        assert env.action_masks().tolist() == [bool(legal) for legal in info["action_mask"]]
        assert "good" in env.describe(np.int64(0))
        assert len(env.observation_layout) == len(observation)
        env.step(0)
        assert (observation == kept).all()
    with gymnasium.make("BossFight-v0", render_mode="human") as env:
        env.reset(seed=0, options={"hands": {"player": (3, 0, 0)}})
    assert capsys.readouterr().out == text + "\n"


def test_editing_what_a_call_returned_changes_nothing():
    with gymnasium.make("BossFight-v0", opponent="self").unwrapped as env:
        for call in (lambda: env.reset(seed=0), lambda: env.step(env.action_masks().argmax())):
            info = call()[-1]
            legal = info["action_mask"].tolist()
            info["action_mask"][:] = 0
            env.action_masks()[:] = False
            assert env.action_masks().tolist() == legal


def test_observations_are_floats_unless_bytes_are_asked_for():
    with gymnasium.make("Kards-v0") as floats, gymnasium.make("Kards-v0", dtype=np.uint8) as compact:
        for env, dtype in ((floats, np.float32), (compact, np.uint8)):
            observation, info = env.reset(seed=0)
            assert observation.dtype == env.step(first_legal(info))[0].dtype == dtype
            assert env.observation_space.dtype == dtype
        assert (floats.reset(seed=1)[0] == compact.reset(seed=1)[0]).all()


def test_np_random_decides_the_games():
    def deals(**seed):
        return [env.reset(**seed)[0].tolist(), env.reset()[0].tolist()]

    with gymnasium.make("Kards-v0", decks="random") as env:
        first = deals()
        assert first[0] != first[1]
        assert deals(seed=env.np_random_seed) == first
        env.np_random = np.random.default_rng(1)
        second = deals()
        env.np_random = np.random.default_rng(1)
        assert deals() == second != first


def test_a_copy_is_a_new_env_with_the_same_options():
    with gymnasium.make("BossFight-v0", floor=7) as env, copy.deepcopy(env) as other:
        assert (env.reset(seed=0)[0] == other.reset(seed=0)[0]).all()
        view = env.unwrapped.view()
        other.reset(seed=1)
        assert env.unwrapped.view() == view


def test_images_have_one_size_and_follow_the_game(env_id):
    with gymnasium.make(env_id, render_mode="rgb_array_list", opponent="self") as env:
        env.step(first_legal(env.reset(seed=0)[1]))
        before, after = env.render()
    assert (before.shape, before.dtype) == (after.shape, np.uint8)
    assert before.shape[2] == 3
    assert (before != after).any()
