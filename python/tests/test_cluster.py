import gc
import ipaddress
import json
import os
import signal
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import psutil
import pytest
import ray
from ray._private.runtime_env.packaging import create_package
from ray.cluster_utils import Cluster
from support import CLI, ROOT, cli_json, is_gone, run_python, samples, wait_until

from kards_gym import BridgeError, UsageError, __version__, cluster
from kards_gym.cluster._connection import excluded_patterns, private_settings
from kards_gym.cluster._jobs import _submit
from kards_gym.cluster._tasks import run_command

# On the doomed node it stalls in the middle of a shard. Elsewhere it waits for that to have happened.
AGENT = """
import { existsSync, renameSync, writeFileSync } from 'node:fs';
const marker = new URL('stalled', import.meta.url);
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
let moves = 0;
export default {
  act(seat) {
    if (process.env.DOOMED && ++moves === 100) {
      writeFileSync(new URL('pid', marker), `${process.pid}`);
      renameSync(new URL('pid', marker), marker);
      sleep(Infinity);
    }
    while (!process.env.DOOMED && moves === 0 && !existsSync(marker)) sleep(50);
    if (!process.env.DOOMED) moves = 1;
    return seat.randomAction();
  },
};
"""
TINY_RUN = {"steps": 2048, "envs": 16, "rollout": 1024, "batch_size": 256, "width": 32, "backend": "wasm"}


@pytest.fixture(autouse=True, scope="module")
def _collect_what_ray_leaves():
    """Ray leaves files open. Collected later, their warnings would fail a test that allows none."""
    yield
    gc.collect()


class TestOnTwoNodes:
    @pytest.fixture(scope="class")
    @staticmethod
    def nodes():
        with private_settings(), patch.dict(os.environ, PYTHONPATH=str(ROOT / "python")):
            notice_deaths_soon = {"health_check_period_ms": 500, "health_check_failure_threshold": 3}
            head = {"include_dashboard": False, "no_monitor": True, "_system_config": notice_deaths_soon}
            # The head ignores Ctrl-C, as any background job of a script does.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            nodes = Cluster(initialize_head=True, head_node_args=head)
            signal.signal(signal.SIGINT, handler)
            try:
                with cluster.connect(nodes.address):
                    yield nodes
            finally:
                nodes.shutdown()

    def test_an_arena_that_loses_a_node_midway_equals_a_single_process(self, nodes, tmp_path):
        agent, marker = tmp_path / "agent.mjs", tmp_path / "stalled"
        agent.write_text(AGENT)
        agents = ["greedy", str(agent), "random"]
        with patch.dict(os.environ, DOOMED="1"):
            doomed = nodes.add_node()

        with ThreadPoolExecutor(1) as thread:
            arena = thread.submit(
                cluster.arena, "kards", agents, shards=4, games=200, seed=7, decks="starters"
            )
            wait_until(lambda: marker.exists() or arena.done())
            assert not arena.done(), arena.result()
            nodes.remove_node(doomed, allow_graceful=False)
            result = arena.result()

        wait_until(lambda: sorted(node["Alive"] for node in ray.nodes()) == [False, True])
        assert result == cli_json(
            "arena", "kards", *agents, "--games=200", "--seed=7", "--decks=starters", "--workers=1"
        )
        wait_until(lambda: is_gone(int(marker.read_text())))

    def test_a_cancelled_task_ends_its_node_process(self, nodes, tmp_path):
        agent, marker = tmp_path / "agent.mjs", tmp_path / "pid"
        agent.write_text(
            "import { writeFileSync } from 'node:fs';\n"
            "const marker = new URL('pid', import.meta.url);\n"
            "export default { act() { writeFileSync(marker, `${process.pid}`); for (;;); } };"
        )
        with _submit(run_command, [["arena", "boss", str(agent), "random"]], 1):
            pid = int(wait_until(lambda: marker.exists() and marker.read_text()))
        wait_until(lambda: is_gone(pid), seconds=10)

    def test_every_socket_is_on_loopback(self, nodes):
        sockets = [
            socket for child in psutil.Process().children(recursive=True) for socket in connections(child)
        ]
        hosts = {
            ipaddress.ip_address(end.ip) for socket in sockets for end in (socket.laddr, socket.raddr) if end
        }
        assert hosts
        assert all((getattr(host, "ipv4_mapped", None) or host).is_loopback for host in hosts), hosts

    def test_a_sweep_gathers_the_runs_that_train_gives_and_one_report(self, nodes, tmp_path):
        runs, report, version, options = cluster.sweep(
            "boss", tmp_path, {"seed": [1, 2], "hand_size": [3]}, **TINY_RUN
        )
        assert [run.name for run in runs] == ["seed-1_hand_size-3", "seed-2_hand_size-3"]
        assert (version, [game["handSize"] for game in options]) == (__version__, [3, 3])
        result = cluster.arena("boss", [runs[0], "random"], games=2, shards=1)
        assert (result["version"], result["options"]) == (version, options[0])
        assert all(run.name in report.read_text() for run in runs)

        flags = [f"--{name.replace('_', '-')}={value}" for name, value in TINY_RUN.items()]
        cli_json(
            "train", "boss", *flags, "--seed=2", "--hand-size=3", "--workers=1", f"--out={tmp_path}/here"
        )

        def losses(run):
            return [
                json.loads(line)["valueLoss"] for line in (run / "metrics.jsonl").read_text().splitlines()
            ]

        assert losses(runs[0]) != losses(runs[1]) == losses(tmp_path / "here")
        with pytest.raises(UsageError, match="already there"):
            cluster.sweep("boss", tmp_path, {"seed": [2, 3], "hand_size": [3]}, **TINY_RUN)

    def test_a_failed_run_leaves_the_others(self, nodes, tmp_path):
        with pytest.raises(UsageError, match=r"1 of 2 runs finished.*floor-5 failed: --floor must be"):
            cluster.sweep("boss", tmp_path, {"floor": [5, 7]}, **TINY_RUN)
        assert [run.name for run in tmp_path.iterdir()] == ["floor-7"]

    def test_the_manuals_python_sample(self, nodes, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        [sample] = samples("ray.md", "python")
        exec(sample, {})
        assert len(list(tmp_path.glob("sweeps/*/report.html"))) == 1

    @pytest.mark.parametrize(
        ("flags", "message"),
        [
            ({"gmes": 2}, "Did you mean --games"),
            ({"shards": 0}, "shards must be"),
            ({"workers": 2}, "workers must be a whole number from 1 to 1,"),
            ({"shard": "1/2"}, "Drop it"),
        ],
    )
    def test_refusals(self, nodes, flags, message):
        with pytest.raises(UsageError, match=message):
            cluster.arena("boss", ["random", "honest"], **flags)


def connections(process):
    try:
        return process.net_connections()
    except psutil.NoSuchProcess:
        return []


def test_the_command_starts_a_private_cluster_and_sends_a_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    folder = tmp_path / "project"
    (folder / "dist").mkdir(parents=True)
    (folder / ".gitignore").write_text("dist\nnode_modules\n")
    (folder / "node_modules" / "first").mkdir(parents=True)
    (folder / "node_modules" / "first" / "index.js").write_text("module.exports = (list) => list[0];")
    (folder / "node_modules" / "kards-gym").symlink_to(ROOT)
    (folder / "dist" / "first.mjs").write_text(
        "import 'kards-gym';\n"
        "import first from 'first';\n"
        "export default { act: (seat) => first(seat.legalActions()) };"
    )
    words = ["arena", "boss", "./dist/first.mjs", "honest", "--floor", "7", "--table", "pairs"]
    output = run_python(
        "-m", "kards_gym.cluster", *words, "--shards", "2", "--working-dir", folder, cwd=tmp_path
    )
    assert output == subprocess.check_output(["node", CLI, *words], cwd=folder, text=True)


def test_ignored_files_stay_at_home_except_built_agents_and_runs(tmp_path):
    folder = tmp_path / "project"
    sent = {"agent.mjs", "dist/agent.mjs", "runs/a/checkpoint.bin", "key.txt", "sub/sample.env"}
    for name in sent | {".env", "sub/a/key.txt", "sub/b.env", "data/x", "node_modules/x/index.js"}:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    (folder / ".gitignore").write_text("# Private\n*.env\n/data/\ndist\n/runs\n*.bin\n")
    (folder / "sub" / ".gitignore").write_text("key.txt\n!sample.env\n")
    package = tmp_path / "package.zip"
    create_package(str(folder), package, include_gitignore=False, excludes=excluded_patterns(folder))
    with zipfile.ZipFile(package) as archive:
        assert {name for name in archive.namelist() if not name.endswith(("/", ".gitignore"))} == sent


def test_the_manuals_commands(tmp_path, monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    [sample] = samples("ray.md", "sh")
    script = sample.replace("python -m", f"'{sys.executable}' -m")
    output = subprocess.check_output(["bash", "-e", "-c", script], cwd=tmp_path, text=True)
    assert "greedy" in output
    assert (tmp_path / output.splitlines()[-1]).name == "report.html"
    assert len(list(tmp_path.glob("sweeps/*/*/metrics.jsonl"))) == 4


def test_a_dead_thread_is_a_failure_to_retry_and_a_bad_flag_is_not(tmp_path):
    agent = tmp_path / "dies.mjs"
    agent.write_text(
        "import { isMainThread } from 'node:worker_threads';\n"
        "export default { act: (seat) => (isMainThread ? seat.randomAction() : process.exit(7)) };\n"
    )
    arena = ["arena", "boss", "random", str(agent), "--workers=2"]
    with pytest.raises(BridgeError, match=r"(?s)code 75.*error: Worker 1 stopped early"):
        run_command([*arena, "--games=100000000"])
    with pytest.raises(UsageError, match="--games"):
        run_command([*arena, "--games=many"])
