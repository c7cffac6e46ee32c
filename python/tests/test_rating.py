from contextlib import closing

import numpy as np
import pytest
from support import cli_json

from kards_gym import Env, Rating, UsageError, __version__, rate


def test_is_the_arena_with_the_same_policy_as_a_module(tmp_path):
    module = tmp_path / "agent.mjs"
    module.write_text("""export default { act(seat) {
      const legal = seat.legalActions();
      return legal[seat.observation().reduce((sum, value) => sum + value) % legal.length];
    } };""")

    def policy(observations, masks):
        ranks = observations.sum(axis=1, dtype=int) % masks.sum(axis=1)
        return (masks.cumsum(axis=1) > ranks[:, None]).argmax(axis=1)

    [pair] = cli_json("arena", "kards", module, "random", "--games=60", "--seed=4", "--decks=starters")[
        "pairs"
    ]
    expected = Rating(
        60, pair["wins"], pair["draws"], pair["losses"], pair["winRate"], tuple(pair["interval"])
    )
    assert 0 < expected.wins < 60
    assert rate(policy, "Kards-v0", "random", games=60, seed=4, decks="starters") == expected


@pytest.mark.parametrize(
    ("policy", "opponent", "message"),
    [
        (lambda _, masks: masks.argmin(axis=1), "random", "illegal action"),
        (lambda _, masks: np.full(len(masks), 99), "random", "illegal action 99"),
        (lambda _, masks: masks, "random", "whole-number actions"),
        (lambda _, masks: masks.argmax(axis=1), "randum", 'Did you mean "random"'),
        (object(), "random", "as_policy"),
    ],
)
def test_refusals(policy, opponent, message):
    with pytest.raises(UsageError, match=message):
        rate(policy, "BossFight-v0", opponent)


def test_an_agents_name_is_rated_as_the_arena_rates_it():
    [pair] = cli_json("arena", "boss", "honest", "random", "--games=200")["pairs"]
    assert rate("honest", "BossFight-v0", "random", games=200).wins == pair["wins"]


def test_the_game_comes_from_the_runs_and_is_stated(tmp_path):
    tiny = ["--steps=512", "--envs=16", "--rollout=512", "--batch-size=256", "--width=32", "--workers=1"]
    run = tmp_path / "run"
    cli_json("train", "boss", "--floor=10", f"--out={run}", *tiny)
    floor_10 = cli_json("arena", "boss", "honest", "random", "--floor=10", "--games=2")["options"]
    for policy, opponent in ((run, "honest"), (lambda _, masks: masks.argmax(axis=1), run)):
        rating = rate(policy, "BossFight-v0", opponent, games=2)
        assert (rating.version, rating.options) == (__version__, floor_10)
    assert rate(run, "BossFight-v0", "honest", games=2, floor=4).options != floor_10


def test_each_game_has_its_own_memory():
    games = []

    def act(observations, masks, memories):
        for memory, observation in zip(memories, observations, strict=True):
            if not memory:
                games.append(memory)
            memory.setdefault("seen", []).append(observation)
        return masks.argmax(axis=1)

    # More games than the arena plays at once, so that it deals into the same ones again.
    rate(act, "Kards-v0", "random", games=600)
    assert len(games) == 600
    with closing(Env("Kards-v0")) as env:
        turn = [field["name"] for field in env.observation_layout].index("turn")
    assert all((np.diff(np.array(game["seen"], int)[:, turn]) >= 0).all() for game in games)
