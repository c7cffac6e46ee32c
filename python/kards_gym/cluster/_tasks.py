"""What runs on the cluster's nodes. Each task is one `kards-gym` command."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import _node
from ..errors import BridgeError, UsageError

if sys.platform == "win32":
    # A symbolic link needs special rights there.
    from _winapi import CreateJunction as link_folder
else:
    from os import symlink as link_folder

SOURCE_VARIABLE = "KARDS_GYM_WORKING_DIR"
"""In a task that runs in Ray's copy of a folder, the path of the original."""

_ERROR_PREFIX = "error: "


def run_task(work: Callable[..., object], words: Sequence[str], folder: str | None) -> object:
    # Ray cancels a task through SIGINT's handler, and a node that a script started with `&` has none.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return work(words, folder)


def run_command(words: Sequence[str], folder: str | None = None) -> str:
    """What `kards-gym` prints, run in `folder` if this machine has it."""
    if source := os.environ.get(SOURCE_VARIABLE):
        _link_packages(Path(source))
    cwd = folder if folder is not None and Path(folder).is_dir() else None
    with tempfile.TemporaryFile() as log:
        with _node.start(
            words, cwd=cwd, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log
        ) as process:
            assert process.stdout is not None
            try:
                _node.check_greeting(process, process.stdout)
                output = _read_to_end(process)
                if process.returncode == 0:
                    return output
            finally:
                process.kill()
        log.seek(0)
        lines = log.read().decode(errors="replace").splitlines()
    if process.returncode == 1 and lines and lines[-1].startswith(_ERROR_PREFIX):
        raise UsageError(lines[-1].removeprefix(_ERROR_PREFIX))
    raise BridgeError("\n".join([f"kards-gym {words[0]} {_node.describe_exit(process)}.", *lines[-20:]]))


def train(words: Sequence[str], folder: str | None) -> tuple[Any, bytes]:
    """Trains a run on this node. Returns what `train --json` prints, and the run's folder as a zip file."""
    with tempfile.TemporaryDirectory(prefix="kards-gym-") as scratch:
        run = str(Path(scratch, "run"))
        output = run_command([*words, f"--out={run}", "--json"], folder)
        return json.loads(output), Path(shutil.make_archive(run, "zip", run)).read_bytes()


def _read_to_end(process: _node.Process) -> str:
    # Ray cancels a task with a KeyboardInterrupt, which Python cannot raise while it blocks on a read.
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=0.2)[0].decode()


def _link_packages(source: Path) -> None:
    """Lets agents in Ray's copy of `source` import kards-gym, and what is installed near it or `source`."""
    package, links = _node.find_cli().resolve().parents[1], Path("node_modules").absolute()
    found = {"kards-gym": package}
    for folder in (source, *source.parents, package, *package.parents):
        found = {path.name: path for path in folder.glob("node_modules/[!.]*") if path.is_dir()} | found
    links.mkdir(exist_ok=True)
    for name, path in found.items():
        # Another task on this node may have been first.
        with suppress(FileExistsError):
            link_folder(str(path), str(links / name))  # noqa: PTH211
