import glob
import os
import site
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import ray
from ray._private import ray_constants

from ._tasks import SOURCE_VARIABLE


@contextmanager
def connect(address: str | None = None, working_dir: str | None = None) -> Iterator[None]:
    """Uses the connection that Ray has, or the cluster at `address` or RAY_ADDRESS, or starts a private one.

    Ray copies `working_dir` to each node, and relative paths then start there.
    """
    if ray.is_initialized():
        yield
        return
    address = address or os.environ.get("RAY_ADDRESS") or "local"
    runtime_env: dict[str, Any] = {"env_vars": {}}
    if working_dir is not None:
        runtime_env |= {"working_dir": working_dir, "excludes": excluded_patterns(Path(working_dir))}
        runtime_env["env_vars"][SOURCE_VARIABLE] = str(Path(working_dir).resolve())
    with ExitStack() as stack:
        real_home = stack.enter_context(private_settings()) if address == "local" else {}
        runtime_env["env_vars"] |= real_home
        stack.callback(ray.shutdown)
        # Ray's own reading of .gitignore allows no exceptions.
        stack.enter_context(patch.dict(os.environ, RAY_RUNTIME_ENV_IGNORE_GITIGNORE="1"))
        ray.init(address, include_dashboard=False, runtime_env=runtime_env, logging_level="warning")
        os.environ.update(real_home)
        yield


def excluded_patterns(folder: Path) -> list[str]:
    """What the folder's .gitignore files list, which may be private, except built agents and runs."""
    patterns = []
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = [name for name in subfolders if name not in ("node_modules", ".git")]
        if ".gitignore" not in files:
            continue
        prefix = "".join(f"/{glob.escape(part)}" for part in Path(parent).relative_to(folder).parts)
        for line in Path(parent, ".gitignore").read_text("utf-8-sig", "replace").splitlines():
            negation, pattern = ("!", line[1:].rstrip()) if line.startswith("!") else ("", line.rstrip())
            if pattern and not line.startswith("#"):
                depth = "/" if "/" in pattern[:-1] else "/**/"
                patterns.append(negation + prefix + depth + pattern.removeprefix("/"))
    # Each task links to its own node's packages, which are too large to copy.
    return [*patterns, "!/dist", "!/dist/**", "!/runs", "!/runs/**", "/node_modules"]


@contextmanager
def private_settings() -> Iterator[dict[str, str]]:
    """Ray nodes started in here listen on loopback only, and contact nothing outside.

    Gives the variables to put back once the nodes have started.
    """
    real_home = dict.fromkeys(("HOME", "USERPROFILE"), str(Path.home()))
    with tempfile.TemporaryDirectory(prefix="kards-gym-ray-") as home:
        # Even with statistics off, Ray asks three clouds' metadata services unless it finds this file.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        settings = dict.fromkeys(real_home, home) | {
            "PYTHONUSERBASE": site.getuserbase(),
            "RAY_USAGE_STATS_ENABLED": "0",
            # It would otherwise report that statistics are off.
            "RAY_USAGE_STATS_REPORT_URL": "",
            # It would ask a metadata service about any device that looks like a TPU.
            "RAY_OVERRIDE_RESOURCES": '{"TPU": 0}',
            # Opts in to a coming default, of which Ray would otherwise warn at every start.
            "RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO": "0",
            # Despite its name, this holds on Linux too. With it, Ray takes the loopback address as its own,
            # and does not look for a route to a public DNS server. Its constant is read once, on import.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        with patch.dict(os.environ, settings), patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False):
            yield real_home
