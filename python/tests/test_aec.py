from collections import Counter
from contextlib import closing

import gymnasium
import numpy as np
import pytest

from kards_gym import AECEnv, IllegalActionWarning, UsageError


def test_plays_what_self_play_plays_and_pays_both_agents(env_id):
    with closing(AECEnv(env_id)) as env, gymnasium.make(env_id, opponent="self") as plain:
        for seed in range(4):
            env.reset(seed=seed)
            expected, info = plain.reset(seed=seed)
            paid = Counter()
            for agent in env.agent_iter():
                observation, reward, terminated, truncated, _ = env.last()
                assert observation in env.observation_space(agent)
                assert env.rewards.keys() == env.terminations.keys() == env.infos.keys() == set(env.agents)
                paid[agent] += reward
                if terminated or truncated:
                    assert not observation["action_mask"].any()
                    env.step(None)
                    continue
                assert agent == f"player_{info['player']}"
                np.testing.assert_equal(
                    observation, {"observation": expected, "action_mask": info["action_mask"]}
                )
                env.action_space(agent).seed(int(expected.sum()))
                action, actor = env.action_space(agent).sample(observation["action_mask"]), agent
                env.step(action)
                expected, last_reward, _, _, info = plain.step(action)
            assert (paid[actor], paid.total(), env.num_agents) == (last_reward, 0, 0)


def test_the_waiting_agent_sees_its_own_side_and_no_mask():
    with closing(AECEnv("BossFight-v0")) as env:
        seen = []
        for hand in ([3, 0, 0], [0, 3, 0]):
            env.reset(seed=0, options={"hands": {"player": hand, "boss": [1, 1, 1]}})
            seen.append([env.observe(agent) for agent in env.agents] + [env.view("player_1")])
    np.testing.assert_equal(seen[0][1:], seen[1][1:])
    assert (seen[0][0]["observation"] != seen[1][0]["observation"]).any()
    assert seen[0][1]["observation"].any()
    assert not seen[0][1]["action_mask"].any()


def test_an_illegal_action_loses_and_a_limit_truncates():
    with closing(AECEnv("BossFight-v0", max_episode_steps=1)) as env:
        env.reset(seed=0)
        with pytest.warns(IllegalActionWarning):
            env.step(env.action_masks().argmin())
        assert env.rewards == {"player_0": -1, "player_1": 1}
        assert env.infos == {"player_0": {"illegal_action": True}, "player_1": {}}
        with pytest.raises(UsageError, match="None"):
            env.step(0)

        env.reset(seed=0)
        env.step(env.action_masks().argmax())
        for _ in env.agent_iter():
            assert env.last()[1:4] == (0, False, True)
            env.step(None)
        with pytest.raises(UsageError, match="reset"):
            env.step(None)


@pytest.mark.filterwarnings("ignore:(Observation|Action mask)")
def test_passes_pettingzoos_own_tests_where_it_is_installed(env_id):
    tests = pytest.importorskip("pettingzoo.test")
    wrappers = pytest.importorskip("pettingzoo.utils.wrappers")
    with closing(AECEnv(env_id)) as env:
        tests.api_test(env)
        pytest.importorskip("pettingzoo.test.state_test").test_state(env, 10)
        tests.api_test(wrappers.OrderEnforcingWrapper(wrappers.TerminateIllegalWrapper(env, -1)))
    tests.seed_test(lambda: AECEnv(env_id))
