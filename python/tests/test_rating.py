import numpy as np
import pytest
from support import cli_json

from kards_gym import Rating, UsageError, rate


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
    ],
)
def test_refusals(policy, opponent, message):
    with pytest.raises(UsageError, match=message):
        rate(policy, "BossFight-v0", opponent)
