"""Splits a job into Ray tasks, and merges their results with the command line."""

import io
import itertools
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import ray
from ray.exceptions import RayError, RayTaskError

from .._version import __version__
from ..errors import BridgeError, UsageError
from ._tasks import run_command, run_task, train

MAX_SHARDS = 4096
# The limit of `kards-gym report`.
MAX_RUNS = 256

# Several shards for each CPU even out the load, and make a lost one cheap to play again.
_SHARDS_PER_CPU = 4
# A file system's limit on a name is in bytes.
_MAX_NAME_BYTES = 200
_ON_BY_DEFAULT = ("mulligan", "deck-rules")
_REFUSED_FLAGS = {
    "--shard": "is set for each task",
    "--record": "would leave the replays on the nodes",
    "--out": "is set for each run",
    "--resume": "cannot be used, since each run starts afresh on some node",
    "--workers": "is the same for all runs, and cannot vary",
}


class Sweep(NamedTuple):
    runs: list[Path]
    """Each is an agent's path. The last flag that varies changes fastest."""
    report: Path
    version: str
    options: list[dict[str, Any]]
    """The game's options in each run."""


def flag_words(flags: Mapping[str, object]) -> list[str]:
    """A list repeats its flag. False is `--no-`, and True is the bare flag."""
    words = []
    for name, given in flags.items():
        flag = name.replace("_", "-")
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is False:
                words.append(f"--no-{flag}")
            elif value is True:
                words += [] if flag in _ON_BY_DEFAULT else [f"--{flag}"]
            elif value is not None:
                words.append(f"--{flag}={value}")
    return words


def check_output_flags(words: Sequence[str], output_flags: Sequence[str], folder: str | None) -> None:
    """Plays one deal here. Only `merge` reads these flags, and a mistake found then would cost every game."""
    _refuse_flags(words)
    run_command(["arena", *words, *output_flags, "--games=1", "--workers=1"], folder)


def play_arena(words: Sequence[str], shards: int | None, workers: int, output_flags: Sequence[str]) -> str:
    _refuse_flags(words)
    if shards is None:
        shards = min(MAX_SHARDS, _SHARDS_PER_CPU * max(1, int(ray.cluster_resources().get("CPU", 0))))
    _require_count("shards", shards, MAX_SHARDS)
    commands = [["arena", *words, f"--shard={index + 1}/{shards}"] for index in range(shards)]
    with (
        tempfile.TemporaryDirectory(prefix="kards-gym-") as folder,
        _submit(run_command, commands, workers) as tasks,
    ):
        names = [f"{index + 1}.json" for index in range(shards)]
        for index, task in _as_finished(tasks):
            Path(folder, names[index]).write_text(_result_of(task), encoding="utf-8")
        return run_command(["merge", *names, *output_flags], folder)


def run_sweep(words: Sequence[str], out: Path, vary: Mapping[str, Iterable[object]], workers: int) -> Sweep:
    runs = _plan_runs(out, vary)
    commands = [["train", *words, *flags] for flags in runs.values()]
    _refuse_flags(itertools.chain(*commands))
    report = out / "report.html"
    if report.exists():
        raise UsageError(f"{out} already holds a finished sweep. Give another folder.")
    out.mkdir(parents=True, exist_ok=True)
    folders = list(runs)
    results, failures = {}, []
    with _submit(train, commands, workers) as tasks:
        for index, task in _as_finished(tasks):
            try:
                results[index], archive = _result_of(task)
                _unpack(archive, folders[index])
            except (UsageError, BridgeError) as failure:
                # One run's failure is no reason to lose the others.
                failures.append((folders[index].name, failure))
    if failures:
        name, first = failures[0]
        kept = f"{len(folders) - len(failures)} of {len(folders)} runs finished, in {out}"
        raise type(first)(f"{kept}. {name} failed: {first}")
    run_command(["report", f"--out={report}", "--", *map(str, folders)])
    return Sweep(folders, report, __version__, [results[index]["options"] for index in sorted(results)])


def _plan_runs(out: Path, vary: Mapping[str, Iterable[object]]) -> dict[Path, list[str]]:
    """Each run's folder, named for its values, and its own flags."""
    if not vary or any(
        isinstance(values, str) or not isinstance(values, Iterable) for values in vary.values()
    ):
        raise UsageError("Give each flag to vary a list of values, such as the seeds 0, 1 and 2.")
    combinations = list(itertools.islice(itertools.product(*vary.values()), MAX_RUNS + 1))
    if not 1 <= len(combinations) <= MAX_RUNS:
        raise UsageError(
            f"A sweep has 1 to {MAX_RUNS} runs. Give each flag some values, and split a larger sweep."
        )
    runs: dict[Path, list[str]] = {}
    for values in combinations:
        flags = dict(zip(vary, values, strict=True))
        parts = (re.sub(r"[^\w.]+", "-", f"{name}-{value}").strip("-.") for name, value in flags.items())
        folder = out / "_".join(parts).encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
        if folder in runs:
            raise UsageError(f"Two runs would both be {folder}. Give each value once.")
        if folder.exists():
            raise UsageError(f"{folder} is already there. Give another folder, or leave out its values.")
        runs[folder] = flag_words(flags)
    return runs


def _unpack(archive: bytes, folder: Path) -> None:
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(Path(scratch, "run"))
        # This copies if the rename is refused, as it is on Windows while a virus scanner reads the files.
        shutil.move(Path(scratch, "run"), folder)


@contextmanager
def _submit(work: Callable[..., object], commands: Sequence[list[str]], workers: int) -> Iterator[list[Any]]:
    """Submits a Ray task for each command, and cancels the unfinished ones on exit."""
    # Ray would wait for ever for a node that large to join.
    largest = max(int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"])
    _require_count("workers", workers, largest or sys.maxsize)
    # With a working_dir, Ray starts each task in its copy.
    folder = None if ray.get_runtime_context().runtime_env.get("working_dir") else str(Path.cwd())
    # Ray retries a lost worker or node anyway. This retries a Node process that dies, too.
    remote = ray.remote(run_task).options(num_cpus=workers, retry_exceptions=[BridgeError])
    tasks = [remote.remote(work, [*words, f"--workers={workers}"], folder) for words in commands]
    try:
        yield tasks
    finally:
        # Ray aborts this process if a task is cancelled while its result is being stored.
        _, unfinished = ray.wait(tasks, num_returns=len(tasks), timeout=0, fetch_local=False)
        for task in unfinished:
            ray.cancel(task)


def _as_finished(tasks: list[Any]) -> Iterator[tuple[int, Any]]:
    waiting = {task: index for index, task in enumerate(tasks)}
    while waiting:
        [task], _ = ray.wait(list(waiting))
        yield waiting.pop(task), task


def _result_of(task: Any) -> Any:
    try:
        return ray.get(task)
    except RayError as error:
        if isinstance(error, RayTaskError) and isinstance(error.cause, UsageError | BridgeError):
            raise error.cause from None
        raise BridgeError(f"Ray could not finish a task: {error}") from error


def _require_count(name: str, value: object, most: int) -> None:
    if not (isinstance(value, int) and 1 <= value <= most):
        raise UsageError(f"{name} must be a whole number from 1 to {most}, not {value!r}.")


def _refuse_flags(words: Iterable[str]) -> None:
    for word in words:
        if (flag := word.partition("=")[0]) in _REFUSED_FLAGS:
            raise UsageError(f"{flag} {_REFUSED_FLAGS[flag]}. Drop it.")
