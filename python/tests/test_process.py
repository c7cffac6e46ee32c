"""However the Node side is missing or ends, the caller hears why, and no process stays."""

import errno
import gc
import json
import os
import pickle
import signal
import socket
import struct
import subprocess
from contextlib import closing, suppress
from unittest.mock import Mock, patch

import numpy as np
import psutil
import pytest
from support import ROOT, is_gone, run_python, start_python, wait_until

import kards_gym
from kards_gym import AECEnv, BridgeError, Env, UsageError, VectorEnv, _node
from kards_gym._bridge import Bridge

GREETING = f"kards-gym {kards_gym.__version__}"
# On Windows, an orphan keeps the id of its dead parent. This makes it so in every worker thread.
FIXED_PPID = """
const threads = require('node:worker_threads');
const fix = `delete process.ppid; process.ppid = ${process.ppid};`;
threads.Worker = class extends threads.Worker {
  constructor(source, options) { super(fix + source, options); }
};
require('node:module').syncBuiltinESMExports();
"""


@pytest.fixture(autouse=True)
def _no_child_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


@pytest.fixture
def use_cli(tmp_path, monkeypatch):
    def use(source):
        (tmp_path / "cli.cjs").write_text(source)
        monkeypatch.setenv("KARDS_GYM_CLI", str(tmp_path / "cli.cjs"))

    return use


def write_agent(folder, body):
    (folder / "agent.mjs").write_text(f"export default {{ act(seat) {{ {body} }} }};")
    return folder / "agent.mjs"


def test_has_the_version_of_the_npm_package():
    assert kards_gym.__version__ == json.loads((ROOT / "package.json").read_text())["version"]


def test_no_node(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BridgeError, match=r"needs Node\.js"):
        Env("BossFight-v0")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "console.log('kards-gym 9.9.9'); process.stdin.resume()",
            r"is kards-gym 9\.9\.9\. Install the same",
        ),
        ("console.log('hello'); process.stdin.resume()", "it said 'hello'"),
        ("process.exit(3)", "exited with code 3"),
        (f"console.log('{GREETING}\\nnot a message'); process.stdin.resume()", "no reply"),
    ],
)
def test_the_wrong_program(use_cli, source, message):
    use_cli(source)
    with pytest.raises(BridgeError, match=message):
        Env("BossFight-v0")


def test_a_program_that_never_answers(use_cli, monkeypatch):
    use_cli("process.stdin.resume()")
    monkeypatch.setattr(_node, "STARTUP_SECONDS", 0.3)
    with pytest.raises(BridgeError, match=r"no answer in 0\.3 s"):
        Env("BossFight-v0")


@pytest.mark.parametrize("count", [1, 2])
def test_a_dead_child_is_reported_and_reset_starts_another(count):
    with closing(VectorEnv("BossFight-v0", count)) as envs:
        first, _ = envs.reset(seed=0)
        envs._batch.bridge.process.kill()
        for _ in range(2):
            with pytest.raises(BridgeError, match=r"ended by a signal \(Killed"):
                envs.step([0] * count)
        assert (envs.reset(seed=0)[0] == first).all()


@pytest.mark.parametrize(
    ("body", "message"),
    [("process.exit(7)", "exited with code 7"), ("null.card", r"TypeError.*agent\.mjs:1")],
)
def test_an_opponent_that_fails_midway(tmp_path, body, message):
    env = Env("BossFight-v0", opponent=write_agent(tmp_path, body), seat=1)
    with env, pytest.raises(BridgeError, match=message):
        env.reset()


def test_a_new_process_opens_the_same_files_after_a_change_of_folder(tmp_path, monkeypatch):
    (tmp_path / "other").mkdir()
    write_agent(tmp_path, "return seat.randomAction();")
    write_agent(tmp_path / "other", "process.exit(7)")
    monkeypatch.chdir(tmp_path)
    with Env("BossFight-v0", opponent="./agent.mjs", seat=1) as env:
        first, _ = env.reset(seed=0)
        env.close()
        monkeypatch.chdir("other")
        assert (env.reset(seed=0)[0] == first).all()


def test_an_interrupted_call_leaves_no_stale_reply(tmp_path):
    agent = write_agent(tmp_path, "process.kill(process.ppid, 'SIGUSR1'); for (;;);")
    previous = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with Env("BossFight-v0", opponent=agent, seat=1) as env:
        with pytest.raises(KeyboardInterrupt):
            env.reset()
        with pytest.raises(BridgeError, match="interrupted"):
            env.step(0)
    signal.signal(signal.SIGUSR1, previous)


def test_a_forgotten_env_ends_its_child():
    env = Env("BossFight-v0")
    pid = env._batch.bridge.process.pid
    del env
    gc.collect()
    assert is_gone(pid)


@pytest.mark.parametrize("is_windows", [False, True])
def test_a_busy_child_ends_when_python_is_killed(tmp_path, monkeypatch, is_windows):
    if is_windows:
        (tmp_path / "fixed.cjs").write_text(FIXED_PPID)
        monkeypatch.setenv("NODE_OPTIONS", f"--require {tmp_path / 'fixed.cjs'}")
    agent = write_agent(tmp_path, "console.log(process.pid); for (;;);")
    code = f"""if True:
        import os, kards_gym
        os.dup2(1, 2)
        kards_gym.Env("BossFight-v0", opponent={str(agent)!r}, seat=1).reset()"""
    with start_python("-c", code) as python:
        pid = int(python.stdout.readline())
        python.kill()
    try:
        wait_until(lambda: is_gone(pid), seconds=10)
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def test_a_forked_python_leaves_the_parents_env_alone():
    code = """if True:
        import os, kards_gym
        env = kards_gym.Env("BossFight-v0")
        env.reset(seed=0)
        view = env.view()
        if os.fork() == 0:
            env.reset(seed=1)
            raise SystemExit(env.view() == view)
        print(os.wait()[1], env.view() == view)"""
    assert run_python("-W", "ignore", "-c", code) == "0 True\n"


def test_a_forked_python_keeps_the_observations_that_it_had():
    code = """if True:
        import os, kards_gym
        envs = kards_gym.VectorEnv("Kards-v0", 64)
        envs.reset(seed=0)
        step = lambda: envs.step(envs.action_masks().argmax(axis=1))[0]
        seen, (reading, writing) = step(), os.pipe()
        kept = seen.copy()
        if os.fork() == 0:
            os.read(reading, 1)
            os._exit(int((seen != kept).any()))
        del seen
        print((step() != kept).any(), os.write(writing, b"."), os.wait()[1])"""
    assert run_python("-W", "ignore", "-c", code) == "True 1 0\n"


def test_a_default_socket_timeout_does_not_reach_the_bridge():
    socket.setdefaulttimeout(5)
    try:
        with closing(VectorEnv("BossFight-v0", 2)) as envs:
            assert envs.reset()[0].shape == (2, 64)
    finally:
        socket.setdefaulttimeout(None)


def test_fuzzed_requests_are_answered_or_refused_and_replies_stay_in_step():
    rng = np.random.default_rng(0)
    with closing(Bridge()) as bridge:
        bridge.call("open", id="BossFight-v0", count=2, autoreset="NextStep", options={})
        refusals, runs = 0, int(os.environ.get("FUZZ_RUNS", 100))
        for _ in range(runs):
            body = rng.bytes(int(rng.choice([0, 3, 8, 70_000])))
            try:
                bridge.exchange(
                    struct.pack("<II", rng.integers(9), len(body)) + body, int(rng.integers(8, 300))
                )
            except UsageError:
                refusals += 1
        assert refusals == runs
        assert "rules" in bridge.call("open", id="BossFight-v0", count=1, autoreset="Disabled", options={})


def test_a_dead_child_is_reported_when_writing_raises_einval_as_on_windows():
    with Env("BossFight-v0") as env:
        env.reset(seed=0)
        bridge = env._batch.bridge
        bridge.process.kill()
        bridge._requests = Mock(**{"write.side_effect": OSError(errno.EINVAL, "Invalid argument")})
        with pytest.raises(BridgeError, match="ended by a signal"):
            env.step(0)


def test_a_refused_socket_buffer_size_as_on_macos():
    refusal = OSError(errno.ENOBUFS, "No buffer space available")
    with patch("socket.socket.setsockopt", side_effect=refusal), closing(VectorEnv("Kards-v0", 500)) as envs:
        assert envs.reset()[0].shape == (500, 1024)


def test_on_windows_the_child_is_out_of_reach_of_ctrl_c(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    with patch("subprocess.Popen") as popen:
        _node.start()
    assert popen.call_args.kwargs["creationflags"] == 512


def test_under_an_address_limit_node_is_still_pythons_own_child():
    code = """if True:
        import resource, psutil, kards_gym
        resource.setrlimit(resource.RLIMIT_AS, (16 * 2**30, 16 * 2**30))
        with kards_gym.Env("BossFight-v0", opponent="pretrained", seat=1) as env:
            env.reset()
            print(len(psutil.Process().children(recursive=True)))"""
    assert run_python("-c", code) == "1\n"


@pytest.mark.parametrize("make", [AECEnv, lambda *args, **options: VectorEnv(*args, 2, **options)])
def test_an_unpickled_env_has_its_own_process(make):
    with closing(make("BossFight-v0", floor=7)) as env, closing(pickle.loads(pickle.dumps(env))) as other:
        env.reset(seed=0), other.reset(seed=0)
        assert (env.action_masks() == other.action_masks()).all()
        assert env._batch.bridge.process.pid != other._batch.bridge.process.pid
