from contextlib import closing

import gymnasium
import numpy as np
import pytest

from kards_gym import AECEnv, Env, UsageError, rate
from kards_gym.policies import ModelPolicy

ID = "kards_gym:Kards-v0"


def test_starts_with_the_default_and_shows_the_deck():
    with closing(Env("Kards-v0", observation="full")) as full, closing(Env("Kards-v0")) as plain:
        observation, _ = full.reset(seed=1)
        assert observation in full.observation_space
        assert np.array_equal(observation[:1024], plain.reset(seed=1)[0])
        in_deck = [field["name"].endswith(".ownDeck") for field in full.observation_layout]
        assert observation[in_deck].sum() == full.view()["own"]["deckSize"]


def test_a_vector_env_gives_what_single_ones_do_to_the_end_of_an_episode():
    options = {"observation": "full", "max_episode_steps": 4}
    with (
        closing(gymnasium.make_vec(ID, num_envs=2, **options)) as envs,
        closing(Env("Kards-v0", **options)) as second,
    ):
        assert np.array_equal(envs.reset(seed=5)[0][1], second.reset(seed=6)[0])
        for _ in range(4):
            observations, _, _, truncated, _ = envs.step(np.zeros(2, int))
            assert np.array_equal(observations[1], second.step(0)[0])
        assert truncated.all()


def test_the_waiting_agent_gets_it_too():
    with closing(AECEnv("Kards-v0", observation="full")) as env:
        env.reset(seed=0)
        for agent in env.agents:
            assert env.observe(agent) in env.observation_space(agent)
            assert env.observe(agent)["observation"][1024:].any()


@pytest.mark.parametrize("kind", ["full", "lookahead"])
def test_rate_gives_a_policy_the_kind_that_it_asks_for_or_trained_with(kind):
    def sizes(trained_with=None, **options):
        seen = set()

        def probabilities(observations, masks):
            seen.add(observations.shape[1])
            return masks

        rate(ModelPolicy(probabilities, game_options=trained_with), "Kards-v0", "greedy", games=2, **options)
        return seen

    with closing(Env("Kards-v0", observation=kind)) as env:
        size = {len(env.observation_layout)}
        assert sizes(observation=kind) == sizes(env.game_options, decks="usa") == size != {1024}
    assert sizes() == {1024}


def test_the_boss_fight_has_none():
    with pytest.raises(UsageError, match="only the default observation"):
        Env("BossFight-v0", observation="full")
