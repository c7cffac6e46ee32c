"""Python agents as an env's opponent, and as files that the command line plays."""

import gc
import inspect
import json
import os
import subprocess
import sys
import weakref
from contextlib import closing

import numpy as np
import pytest
from support import CLI, cli_json, is_gone, wait_until

from kards_gym import AgentError, Env, UsageError, VectorEnv, random_actions, rate

PICK_MODULE = """export default { act(seat) {
  const legal = seat.legalActions();
  return legal[seat.observation().reduce((sum, value) => sum + value) % legal.length];
} };"""


def first_legal(observations, masks):
    return masks.argmax(axis=1)


def pick(observations, masks):
    ranks = observations.sum(axis=1, dtype=int) % masks.sum(axis=1)
    return (masks.cumsum(axis=1) > ranks[:, None]).argmax(axis=1)


def play(envs, steps):
    rng = np.random.default_rng(0)
    return [envs.step(random_actions(envs.action_masks(), rng))[:3] for _ in range(steps)]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("KARDS_GYM_PYTHON", sys.executable)
    monkeypatch.chdir(tmp_path)

    def write(source, name="mine.py"):
        (tmp_path / name).write_text(source)
        return f"./{name}"

    return write


def test_a_function_a_file_and_a_module_play_the_same_games(write):
    logs = []
    for opponent in (write(PICK_MODULE, "pick.mjs"), pick, write(inspect.getsource(pick) + "agent = pick")):
        with closing(VectorEnv("Kards-v0", 8, opponent=opponent)) as envs:
            envs.reset(seed=0)
            logs.append(play(envs, 80))
    assert any(terminated.any() for _, _, terminated in logs[0])
    np.testing.assert_equal(logs[1], logs[0])
    np.testing.assert_equal(logs[2], logs[0])


def test_a_replaced_opponent_finishes_its_games_and_is_then_dropped():
    class Counting:
        rows = 0

        def act(self, observations, masks):
            self.rows += len(masks)
            return first_legal(observations, masks)

    old, new = Counting(), Counting()
    with closing(VectorEnv("BossFight-v0", 64, opponent=[old, "random"], autoreset_mode="SameStep")) as envs:
        envs.reset(seed=0)
        assert set(envs.opponent_indices()) == {0, 1}
        envs.set_opponent(new)
        before = old.rows
        play(envs, 60)
        assert new.rows > old.rows > before
        reference = weakref.ref(old)
        del old
        envs.set_opponent([new, new])
        gc.collect()
        assert reference() is None

        envs.close()
        before = new.rows
        envs.reset()
        play(envs, 3)
        assert new.rows > before


def test_memories_last_one_game_and_are_then_dropped():
    games = []

    def act(observations, masks, memories):
        games.extend(memory for memory in memories if not memory)
        for memory in memories:
            memory["moves"] = memory.get("moves", 0) + 1
        return first_legal(observations, masks)

    with closing(VectorEnv("BossFight-v0", 4, opponent=act, seat=1, autoreset_mode="SameStep")) as envs:
        envs.reset(seed=0)
        endings = sum(terminated.sum() for _, _, terminated in play(envs, 100))
        assert len(envs._batch._agents._hosts[0].memories) == 4
    assert len(games) == endings + 4 > 20
    assert max(memory["moves"] for memory in games) > 1


def test_each_side_reads_its_own_kind_of_observation():
    sizes = {}

    class Full:
        observation = "full"

        def act(self, observations, masks):
            sizes["full"] = observations.shape[1]
            return first_legal(observations, masks)

    def plain(observations, masks):
        sizes["default"] = observations.shape[1]
        return first_legal(observations, masks)

    rate(Full(), "Kards-v0", plain, games=2)
    assert sizes["full"] > sizes["default"] == 1024


def test_an_agents_games_look_like_the_real_ones_and_hide_the_rest():
    views = set()

    def act(observations, masks, games):
        np.testing.assert_equal(games.observations(), observations)
        np.testing.assert_equal(games.action_masks(), masks)
        views.update(json.dumps(game.view(0)["dealt"]) for game in games)
        return first_legal(observations, masks)

    with closing(VectorEnv("BossFight-v0", 16, opponent=act)) as envs:
        envs.reset(seed=0, options={"hands": {"player": [5, 0, 0]}})
        envs.step([0] * 16)
    assert len(views) > 3
    assert rate(act, "BossFight-v0", "random", games=4).games == 4


def test_an_opponents_error_reaches_the_caller_and_a_reset_recovers():
    answers = [lambda masks: 1 / 0, lambda masks: masks.argmin(axis=1), lambda masks: masks.argmax(axis=1)]

    def moody(observations, masks):
        return answers[0](masks)

    with Env("BossFight-v0", opponent=moody, seat=1) as env:
        for error, message in ((ZeroDivisionError, "zero"), (AgentError, '"moody" chose the illegal action')):
            with pytest.raises(error, match=message):
                env.reset(seed=0)
            answers.pop(0)
        assert env.reset(seed=0)[1]["player"] == 1
        with pytest.raises(UsageError, match="empty"):
            env.set_opponent([])


def test_a_file_of_probabilities_plays_the_same_arena_on_any_number_of_threads(write):
    agent = write("print('loading')\ndef probabilities(observations, masks):\n    return masks * 3.0")
    one, two = (cli_json("arena", "boss", agent, "random", f"--workers={n}")["pairs"] for n in (1, 2))
    assert one == two
    assert one[0]["interval"][0] < 0.5 < one[0]["interval"][1]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raise ValueError('no\\ncards')", "failed: ValueError: no cards (mine.py:4)"),
        ("return masks.argmin(axis=1)", "chose the illegal action"),
        ("pass", "must give whole-number actions of shape"),
        ("os._exit(3)", "stopped: its Python process ended with exit code 3."),
        ("while True: pass", "gave no answer in 2 s."),
        ("return (", "failed to load: SyntaxError"),
    ],
)
def test_a_failing_file_gives_one_line_and_leaves_no_process(write, tmp_path, body, reason):
    agent = write(f"import os\nopen('pid', 'w').write(str(os.getpid()))\ndef act(_, masks):\n    {body}")
    result = subprocess.run(
        ["node", CLI, "arena", "boss", agent, "random", "--workers=1", "--json"],
        capture_output=True,
        text=True,
        env=os.environ | {"KARDS_GYM_AGENT_SECONDS": "2" if "while" in body else ""},
    )
    [line] = result.stderr.splitlines()
    assert result.returncode != 0
    assert f'The agent "./mine.py" {reason}' in line
    if "load" not in reason:
        wait_until(lambda: is_gone(int((tmp_path / "pid").read_text())), seconds=10)


def test_a_hanging_file_ends_when_node_is_killed(write):
    agent = write("import os, time\ndef act(_, masks):\n    print(os.getpid())\n    time.sleep(600)")
    with subprocess.Popen(
        ["node", CLI, "arena", "boss", agent, "random", "--workers=1", "--json"], stderr=subprocess.PIPE
    ) as node:
        pid = int(node.stderr.readline())
        node.kill()
    wait_until(lambda: is_gone(pid), seconds=20)


def test_a_missing_python_and_a_file_without_an_agent(write, monkeypatch):
    with pytest.raises(UsageError, match="defines no agent"):
        rate(write("x = 1"), "BossFight-v0", "random", games=2)
    monkeypatch.setenv("KARDS_GYM_PYTHON", "./no-python")
    with pytest.raises(UsageError, match=r"needs Python.*KARDS_GYM_PYTHON"):
        rate("./mine.py", "BossFight-v0", "random", games=2)


def test_collect_asks_a_file_for_its_policies_in_batches(write, tmp_path):
    source = """
def probabilities(observations, masks):
    with open("calls", "a") as calls:
        calls.write(".")
    return masks.cumsum(axis=1)
"""
    result = cli_json("collect", "boss", write(source), "--games=300", "--workers=1", "--out=data")
    masks, policies = (np.load(tmp_path / "data" / f"{name}.npy") for name in ("masks", "policies"))
    weights = masks * masks.cumsum(axis=1)
    np.testing.assert_allclose(policies, weights / weights.sum(axis=1, keepdims=True), rtol=1e-6)
    assert len((tmp_path / "calls").read_text()) < result["steps"] / 2
