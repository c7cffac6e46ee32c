import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[2]
CLI = ROOT / "dist" / "cli.js"


def cli_json(*words, cwd=None):
    result = subprocess.run(["node", CLI, *words, "--json"], check=True, capture_output=True, cwd=cwd)
    return json.loads(result.stdout)


def samples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)


def start_python(*words, **options):
    """Another Python, in which `kards_gym` is this checkout's."""
    environment = os.environ | {"PYTHONPATH": str(ROOT / "python")}
    return subprocess.Popen(
        [sys.executable, *words], stdout=subprocess.PIPE, text=True, env=environment, **options
    )


def run_python(*words, **options):
    with start_python(*words, **options) as process:
        output = process.communicate()[0]
    assert process.returncode == 0
    return output


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
