"""Finds the Node side, starts it, and checks that it is ours."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlparse
from urllib.request import url2pathname

from ._version import __version__
from .errors import BridgeError

CLI_VARIABLE = "KARDS_GYM_CLI"
STARTUP_SECONDS = 60.0

_CLI = Path("dist", "cli.js")
_INSTALLED_CLI = "node_modules" / Path("kards-gym") / _CLI
_MAX_GREETING_SIZE = 200
_NODE = "Node.js 20.19, or 22.12 or later"

Process = subprocess.Popen[bytes]


def find_cli() -> Path:
    if named := os.environ.get(CLI_VARIABLE):
        if not Path(named).is_file():
            raise BridgeError(f"{CLI_VARIABLE} is {named!r}, which is no file. Set it to kards-gym's {_CLI}.")
        return Path(named).resolve()
    for candidate in _candidates():
        if candidate.is_file():
            return candidate
    raise BridgeError(
        "The kards-gym npm package was not found. Install it in this folder or globally, "
        f"run `npm ci` in its checkout, or set {CLI_VARIABLE} to its {_CLI}."
    )


def _candidates() -> Iterator[Path]:
    # The copy that this client came from is first, since its version is the likeliest to match.
    for client in (Path(__file__).resolve().parents[1], *_install_sources()):
        if client.name == "python":
            yield client.parent / _CLI
    for folder in (Path.cwd(), *Path.cwd().parents):
        yield folder / _INSTALLED_CLI
    if command := shutil.which("kards-gym"):
        # npm links a global command to its script, but on Windows puts a batch file beside node_modules.
        yield Path(command).parent / _INSTALLED_CLI if os.name == "nt" else Path(command).resolve()


def _install_sources() -> Iterator[Path]:
    """The folder that `pip install` was given, which pip records."""
    for distribution in metadata.distributions(name="kards-gym"):
        url = urlparse(json.loads(distribution.read_text("direct_url.json") or "{}").get("url", ""))
        if url.scheme == "file":
            yield Path(url2pathname(url.path))


def start(words: Sequence[str] = (), **streams: Any) -> Process:
    """Starts `kards-gym bridge`, which outlives this process by half a second at most."""
    node = shutil.which("node")
    if node is None:
        raise BridgeError(f"kards-gym needs {_NODE}, and there is no `node` on the PATH.")
    command = [node, str(find_cli()), "bridge", "--", *words]
    if sys.platform == "linux":
        import resource

        # Under `ulimit -v`, Node would start itself again with this flag, and no longer be our own child.
        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            command.insert(1, "--disable-wasm-trap-handler")
    # An agent that is a Python file gets the same libraries as its caller.
    environment = {"KARDS_GYM_PYTHON": sys.executable, **os.environ}
    try:
        # The caller may catch Ctrl-C, so Node gets its own session, or its own group on Windows.
        flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        return subprocess.Popen(
            command, bufsize=0, start_new_session=True, creationflags=flags, env=environment, **streams
        )
    except OSError as error:
        raise BridgeError(f"{node} could not be started: {error}") from error


def check_greeting(process: Process, output: IO[bytes]) -> None:
    late = time.monotonic() + STARTUP_SECONDS
    deadline = threading.Timer(STARTUP_SECONDS, process.kill)
    deadline.start()
    try:
        greeting = output.readline(_MAX_GREETING_SIZE).decode(errors="replace").strip()
    finally:
        deadline.cancel()
        deadline.join()
    if greeting == f"kards-gym {__version__}":
        return
    cli = find_cli()
    if greeting.startswith("kards-gym "):
        raise BridgeError(
            f"This client is kards-gym {__version__}, but {cli} is {greeting}. "
            f"Install the same version of both, or set {CLI_VARIABLE}."
        )
    if greeting:
        raise BridgeError(f"{cli} is not kards-gym {__version__}: it said {greeting!r}. Set {CLI_VARIABLE}.")
    outcome = (
        f"gave no answer in {STARTUP_SECONDS:g} s" if time.monotonic() >= late else describe_exit(process)
    )
    raise BridgeError(f"{cli} {outcome}. It must be kards-gym {__version__}, on {_NODE}.")


def describe_exit(process: Process) -> str:
    """For a process that has closed its output."""
    try:
        code = process.wait(timeout=5)
    except subprocess.TimeoutExpired:
        return "stopped answering"
    return f"was ended by a signal ({signal.strsignal(-code)})" if code < 0 else f"exited with code {code}"
