"""Messages to and from the Node process. `scripts/bridge/channel.ts` is the other end."""

import errno
import json
import os
import select
import socket
import struct
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from time import perf_counter
from typing import Any, NoReturn, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _node
from .errors import BridgeError, UsageError

Bytes = NDArray[np.uint8]

JSON, ACTIONS, ARRAYS, DECISIONS, USAGE_ERROR, FAILURE, ACTIONS_FOR_SLOT = range(7)
HEADER = struct.Struct("<II")
HEADER_SIZE = HEADER.size
MAX_JSON_SIZE = 8 * 2**20
MAX_REQUEST_SIZE = 2**29
# Node's integers are exact below this, so larger seeds wrap around.
SEED_LIMIT = 2**53

_SOCKET_BUFFER = 4 * 2**20
_ONE_ACTION = struct.Struct("<IIi")
_NO_BYTES: Bytes = np.empty(0, np.uint8)
_BUSY_WAIT_SECONDS = 500e-6
# Longer than most steps of a batch. A sleeper tends to wake on the other's core, with cold caches.
_BULK_WAIT_SECONDS = 5e-3
_MAX_SKIPS = 256


class Field(TypedDict):
    """One value of an observation. Divide it by `scale` for a network."""

    name: str
    low: int
    high: int
    scale: int
    description: str


def encode_message(kind: int, body: bytes) -> bytes:
    if len(body) > MAX_REQUEST_SIZE:
        raise UsageError(f"The games take {len(body):,} bytes, and the limit is {MAX_REQUEST_SIZE:,}.")
    return HEADER.pack(kind, len(body)) + body


def encode_call(call: str, data: bytes = b"", /, **arguments: object) -> bytes:
    try:
        text = _ENCODER.encode({"call": call, **arguments}).encode()
    except (TypeError, ValueError) as error:
        raise UsageError(f"An argument cannot be sent to Node: {error}") from None
    if len(text) > MAX_JSON_SIZE:
        raise UsageError(f"The arguments take {len(text):,} bytes, and the limit is {MAX_JSON_SIZE:,}.")
    return encode_message(JSON, text + b"\0" + data)


def _to_json(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise ValueError(f"give numbers, text, paths, lists and dicts, not a {type(value).__name__}.")


_ENCODER = json.JSONEncoder(default=_to_json, allow_nan=False)


def wrap_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise UsageError(f"A seed must be a whole number from 0, not {seed!r}.")
    return int(seed) % SEED_LIMIT


def encode_action(action: object) -> bytes:
    try:
        return _ONE_ACTION.pack(ACTIONS, 4, action)
    except (struct.error, TypeError):
        raise UsageError(f"An action is a whole number in the action space, not {action!r}.") from None


def as_words(actions: ArrayLike, count: int) -> NDArray[np.int32]:
    try:
        given = np.asarray(actions)
    except ValueError:
        raise UsageError(f"Expected {count} whole-number actions in one flat list.") from None
    if given.shape != (count,) or given.dtype.kind not in "iu":
        raise UsageError(f"Expected {count} whole-number actions, not {given.dtype} of shape {given.shape}.")
    words = given.astype("<i4")
    if np.count_nonzero(words != given):
        raise UsageError(f"{given[words != given][0]} is not in the action space.")
    return words


def split_json(body: Bytes) -> tuple[Any, Bytes]:
    """The JSON at the start of a message, and the arrays after the zero byte that ends it."""
    size = 256
    while (end := body[:size].tobytes().find(0)) < 0 and size < len(body):
        size *= 16
    return json.loads(body[:end].tobytes()), body[end + 1 :]


class Bridge:
    """One Node process, which ends when this is closed or collected, or when Python exits."""

    def __init__(
        self,
        *,
        bulk: bool = False,
        folder: Path | None = None,
        decide: Callable[[Bytes], bytes] | None = None,
        advice: str = "reset() starts another.",
        shared_file: int | None = None,
    ) -> None:
        """`decide` answers for Python's agents, and `advice` says what to do once the process is gone."""
        self._decide, self._advice = decide, advice
        self._is_busy = False
        self._replies, theirs = _open_replies(bulk)
        try:
            with theirs:
                self.process = _node.start(
                    stdin=subprocess.PIPE,
                    stdout=theirs,
                    cwd=folder,
                    pass_fds=[] if shared_file is None else [shared_file],
                )
        except BaseException:
            self._replies.close()
            raise
        assert self.process.stdin is not None
        self._requests = self.process.stdin
        self._polls = True
        self._busy_wait = _busy_waiter(
            self._replies.fileno(), _BULK_WAIT_SECONDS if bulk else _BUSY_WAIT_SECONDS
        )
        self._finalizer = weakref.finalize(self, _end, self.process, self._replies)
        self.why_closed: str | None = None
        _bridges.add(self)
        try:
            _node.check_greeting(self.process, self._replies)
        except BaseException:
            self.close("it failed to start")
            raise

    def poll_only_with_room(self, spare_cores: int) -> None:
        """Ends the polling at both ends for good, if other Node processes are at work on the spare cores."""
        if self._polls and len(_sent) >= spare_cores:
            self.call("stopPolling")
            self._polls, self._busy_wait = False, lambda: None

    def call(self, call: str, **arguments: object) -> Any:
        return self.exchange_json(encode_call(call, **arguments))

    def call_or_close(self, request: bytes) -> Any:
        """For the first call, without which the process is of no use."""
        try:
            return self.exchange_json(request)
        except BaseException:
            self.close("it failed to start")
            raise

    def exchange_json(self, request: bytes) -> Any:
        return json.loads(self.exchange(request)[1].tobytes())

    def exchange(self, request: bytes, size: int = HEADER_SIZE) -> tuple[Bytes, Bytes]:
        """Sends a request. Returns the reply's first `size` bytes, header included, and then the rest."""
        if self._is_busy or self.why_closed is not None:
            self._refuse()
        return self._complete(request, size)

    def send(self, request: bytes) -> None:
        """The first half of `exchange`. Node works on the request until `receive` is called."""
        if self._is_busy or self.why_closed is not None:
            self._refuse()
        try:
            self._write(request)
        except BaseException as error:
            self._give_up(error)
        _sent.add(self.process)

    def receive(self, size: int) -> tuple[Bytes, Bytes]:
        _sent.discard(self.process)
        if self.why_closed is not None:
            self._refuse()
        return self._complete(b"", size)

    def close(self, why: str = "it was closed") -> None:
        self.why_closed = self.why_closed or why
        self._finalizer()

    def _refuse(self) -> NoReturn:
        if self.why_closed is not None:
            raise BridgeError(f"The Node process is gone: {self.why_closed}. {self._advice}")
        raise UsageError("A step is under way. Let it finish first, with recv() if you called send().")

    def _complete(self, request: bytes, size: int) -> tuple[Bytes, Bytes]:
        """Sends the rest of a request, and plays Python's agents until Node has the reply."""
        agent_error = None
        try:
            self._write(request)
            kind, start, rest = self._receive(size)
            while kind == DECISIONS and self._decide is not None:
                try:
                    answer = self._decide(_join(start, rest))
                except Exception as error:
                    # Node gives up the call, and stays ready for the next.
                    agent_error, answer = error, encode_message(FAILURE, b"")
                self._write(answer)
                kind, start, rest = self._receive(size)
            self._is_busy = False
        except BaseException as error:
            self._give_up(error)
        if agent_error is not None:
            raise agent_error
        if kind < USAGE_ERROR:
            return start, rest
        reason = _join(start, rest).tobytes().decode(errors="replace")
        raise UsageError(reason) if kind == USAGE_ERROR else BridgeError(f"The Node process failed: {reason}")

    def _give_up(self, error: BaseException) -> NoReturn:
        # On Windows, writing to a process that has ended raises EINVAL.
        if isinstance(error, EOFError | ConnectionError) or getattr(error, "errno", None) == errno.EINVAL:
            outcome = _node.describe_exit(self.process)
            self.close(f"it {outcome}")
            raise BridgeError(f"The Node process {outcome}. {self._advice}") from None
        # The reply that is still on its way would be taken for the next request's.
        self.close("a call was interrupted")
        raise error

    def _write(self, request: bytes) -> None:
        self._is_busy = True
        sent = self._requests.write(request) if request else 0
        while sent < len(request):
            sent += self._requests.write(memoryview(request)[sent:])

    def _receive(self, size: int) -> tuple[int, Bytes, Bytes]:
        start = np.empty(size, np.uint8)
        self._busy_wait()
        filled = self._replies.readinto(start)
        if filled < HEADER_SIZE:
            filled = self._fill(start, filled, HEADER_SIZE)
        kind, length = HEADER.unpack_from(start)
        end = HEADER_SIZE + length
        if kind > FAILURE or filled > end:
            self.close("its output was garbled")
            raise BridgeError("The Node process sent something that is no reply. Does an agent write to it?")
        if filled == end == size:
            return kind, start, _NO_BYTES
        rest = np.empty(max(0, end - size), np.uint8)
        self._fill(start, filled, min(end, size))
        self._fill(rest, 0, len(rest))
        return kind, start[:end], rest

    def _fill(self, message: Bytes, filled: int, least: int) -> int:
        while filled < least:
            count = self._replies.readinto(message[filled:])
            if not count:
                raise EOFError
            filled += count
        return filled

    def _detach(self) -> None:
        self._finalizer.detach()
        self.why_closed = "it belongs to the process that this one was forked from"
        self._requests.close()
        self._replies.close()


def _join(start: Bytes, rest: Bytes) -> Bytes:
    """The body of a message that was read in two parts."""
    if len(start) == HEADER_SIZE:
        return rest
    return np.concatenate([start[HEADER_SIZE:], rest]) if len(rest) > 0 else start[HEADER_SIZE:]


def _open_replies(bulk: bool) -> tuple[FileIO, FileIO]:
    """Our end and Node's. A pipe is faster for one env, and a socket about twice as fast for many."""
    if bulk and os.name == "posix":
        ours, theirs = socket.socketpair()
        # A default time-out, which a program may have set for its own sockets, would make these non-blocking.
        ours.setblocking(True)
        theirs.setblocking(True)
        # macOS refuses a size above its limit. The default size is only slower.
        with suppress(OSError):
            theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER)
        reading, writing = ours.detach(), theirs.detach()
    else:
        reading, writing = os.pipe()
    return FileIO(reading, "r"), FileIO(writing, "w")


def _busy_waiter(descriptor: int, seconds: float) -> Callable[[], None]:
    """A function that polls briefly for a reply. `scripts/bridge/stdio.ts` does the same, and says why."""
    if sys.platform != "linux":
        return lambda: None
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    skips, next_skips = 0, 1

    def wait() -> None:
        nonlocal skips, next_skips
        if skips > 0:
            skips -= 1
            return
        end = perf_counter() + seconds
        while not poller.poll(0):
            if perf_counter() > end:
                skips, next_skips = next_skips, min(2 * next_skips, _MAX_SKIPS)
                return
            os.sched_yield()
        next_skips = 1

    return wait


def _end(process: _node.Process, replies: FileIO) -> None:
    _sent.discard(process)
    # It has nothing to save, and may be too busy with an opponent's search to exit by itself.
    with process, replies:
        process.kill()


_bridges: weakref.WeakSet[Bridge] = weakref.WeakSet()
# The processes that are between `send` and `receive`.
_sent: set[_node.Process] = set()


def _detach_all() -> None:
    _sent.clear()
    for bridge in _bridges:
        bridge._detach()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_detach_all)
