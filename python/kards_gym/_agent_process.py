"""The process that plays a user's Python file. `agents/python/python-file.ts` starts it."""

import importlib.util
import json
import os
import select
import signal
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

# These are `_bridge.py`'s, which cannot be imported where NumPy is missing.
_HEADER = struct.Struct("<II")
_JSON, _USAGE_ERROR = 0, 4

_CLIENT = Path(__file__).resolve().parents[1]
_EXIT_SECONDS = 2


class _LoadError(Exception):
    """Its message follows the agent's name."""


def main() -> None:
    # Node's pipes move out of the way of the agent's own print and input.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # Ctrl-C reaches both processes, and Node may need more moves to stop cleanly. A second one ends this.
    signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, signal.SIG_DFL))
    if hasattr(select, "poll"):
        threading.Thread(target=_exit_with_node, args=(os.dup(requests.fileno()),), daemon=True).start()

    setup = json.loads(_receive(requests) or sys.exit())
    decide = None
    try:
        traits, decide = _load(setup["name"], Path(setup["path"]))
        _send(replies, _message(_JSON, json.dumps(traits)))
        while body := _receive(requests):
            _send(replies, decide(body))
    except BaseException as error:
        _send(replies, _message(_USAGE_ERROR, _explain(error, setup, is_loaded=decide is not None)))
        # Node closes the pipe once it has read the reason.
        requests.read()


def _load(name: str, path: Path) -> tuple[object, Callable[[bytearray], bytes]]:
    # The package's own copy of the client is used, so that the two versions always match.
    sys.path[0] = str(_CLIENT)
    try:
        import numpy as np

        from kards_gym._agents import Agents
    except ModuleNotFoundError as error:
        raise _LoadError(
            f"needs {error.name}, which {sys.executable} lacks. "
            f"Run pip install {_CLIENT}, or set KARDS_GYM_PYTHON to another Python."
        ) from None
    sys.path[0], sys.argv = str(path.parent), [str(path)]
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if spec is None or spec.loader is None:
        raise _LoadError("must be a file whose name ends in .py.")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    if not any(hasattr(module, name) for name in ("agent", "act", "probabilities")):
        raise _LoadError(
            "defines no agent. Give it a function act(observations, masks), or a variable agent."
        )
    has_functions = hasattr(module, "act") or hasattr(module, "probabilities")
    agents = Agents()
    traits = agents.encode(module if has_functions else module.agent, name)
    if isinstance(traits, str):
        raise _LoadError("must set agent to a function or an object, not to a name.")
    return traits, lambda body: agents.decide(np.frombuffer(body, np.uint8))


def _explain(error: BaseException, setup: dict[str, Any], *, is_loaded: bool) -> str:
    label = f"The agent {json.dumps(setup['name'], ensure_ascii=False)}"
    if isinstance(error, _LoadError):
        return f"{label} {error}"
    if type(error).__module__ == "kards_gym.errors" and type(error).__name__ == "AgentError":
        return str(error)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == setup["path"]]
    place = f" ({Path(setup['path']).name}:{frames[-1].lineno})" if frames else ""
    reason = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    return f"{label} {'failed' if is_loaded else 'failed to load'}: {reason}{place}"


def _receive(requests: BinaryIO) -> bytearray | None:
    """The body of the next message, or None once Node has closed the pipe."""
    header = requests.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    return bytearray(requests.read(_HEADER.unpack(header)[1]))


def _message(kind: int, text: str) -> bytes:
    body = " ".join(text.split()).encode(errors="replace")
    return _HEADER.pack(kind, len(body)) + body


def _send(replies: BinaryIO, message: bytes) -> None:
    try:
        replies.write(message)
        replies.flush()
    except OSError:
        # Node has gone, so nobody is left to tell.
        os._exit(1)


def _exit_with_node(descriptor: int) -> None:
    """Ends even an agent that hangs. On Windows, Node's job object does that."""
    poller = select.poll()
    poller.register(descriptor, select.POLLHUP)
    poller.poll()
    # An idle agent uses this time to exit by itself, and to flush its files.
    time.sleep(_EXIT_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    main()
