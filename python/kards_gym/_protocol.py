"""Messages to and from the Node process. `scripts/bridge/channel.ts` is the other end."""

import json
import os
import socket
import struct
import subprocess
import weakref
from io import FileIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _node
from ._spin import spinner
from .errors import BridgeError, UsageError

Bytes = NDArray[np.uint8]

JSON, ACTIONS, FRAMES, FINALS, DECISIONS, REFUSAL, FAULT = range(7)
HEADER = struct.Struct("<II")
HEADER_SIZE = HEADER.size
LONGEST_REQUEST = 8 * 2**20

_SOCKET_BUFFER = 4 * 2**20
_ONE_ACTION = struct.Struct("<IIi")


def encode_call(call: str, **arguments: object) -> bytes:
    try:
        body = json.dumps({"call": call, **arguments}, default=_plain, allow_nan=False).encode()
    except (TypeError, ValueError) as error:
        raise UsageError(f"An argument cannot be sent to Node: {error}") from None
    if len(body) > LONGEST_REQUEST:
        raise UsageError(f"The arguments take {len(body):,} bytes, and the limit is {LONGEST_REQUEST:,}.")
    return HEADER.pack(JSON, len(body)) + body


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise ValueError(f"give numbers, text, paths, lists and dicts, not a {type(value).__name__}.")


def encode_action(action: object) -> bytes:
    try:
        return _ONE_ACTION.pack(ACTIONS, 4, action)
    except (struct.error, TypeError):
        raise UsageError(f"An action is a whole number in the action space, not {action!r}.") from None


def encode_actions(actions: ArrayLike, count: int) -> bytes:
    try:
        given = np.asarray(actions)
    except ValueError:
        raise UsageError(f"Expected {count} whole-number actions in one flat list.") from None
    if given.shape != (count,) or given.dtype.kind not in "iu":
        raise UsageError(f"Expected {count} whole-number actions, not {given.dtype} of shape {given.shape}.")
    words = given.astype("<i4")
    if (words != given).any():
        raise UsageError(f"{given[words != given][0]} is not in the action space.")
    return HEADER.pack(ACTIONS, words.nbytes) + words.tobytes()


def decode_json(message: Bytes) -> Any:
    return json.loads(message[HEADER_SIZE:].tobytes())


class Bridge:
    """One Node process, which ends when this is closed or collected, or when Python exits."""

    def __init__(self, *, bulk: bool = False, folder: Path | None = None) -> None:
        self._replies, theirs = _open_replies(bulk)
        try:
            with theirs:
                self.process = _node.start(stdin=subprocess.PIPE, stdout=theirs, cwd=folder)
        except BaseException:
            self._replies.close()
            raise
        assert self.process.stdin is not None
        self._requests = self.process.stdin
        self._spin = spinner(self._replies.fileno())
        self._finalizer = weakref.finalize(self, _end, self.process, self._replies)
        self.why_closed: str | None = None
        _bridges.add(self)
        try:
            _node.check_greeting(self.process, self._replies)
        except BaseException:
            self.close("it failed to start")
            raise

    def call(self, call: str, **arguments: object) -> Any:
        return decode_json(self.exchange(encode_call(call, **arguments))[0])

    def exchange(self, request: bytes, size: int = HEADER_SIZE, replies: int = 1) -> list[Bytes]:
        """Sends a request and gives its replies, each a new array that starts with its header.

        Knowing the first one's `size` saves a system call. It must not be too large if another follows.
        """
        if self.why_closed is not None:
            raise BridgeError(f"The Node process is gone: {self.why_closed}. reset() starts another.")
        try:
            sent = self._requests.write(request)
            while sent < len(request):
                sent += self._requests.write(request[sent:])
            kind, first = self._receive(size)
            if kind < REFUSAL:
                return [first] if replies == 1 else [first, self._receive(HEADER_SIZE)[1]]
        except (EOFError, ConnectionError):
            outcome = _node.describe_exit(self.process)
            self.close(f"it {outcome}")
            raise BridgeError(f"The Node process {outcome}. reset() starts another.") from None
        except BaseException:
            # The reply that is still on its way would be taken for the next request's.
            self.close("a call was interrupted")
            raise
        reason = first[HEADER_SIZE:].tobytes().decode(errors="replace")
        raise UsageError(reason) if kind == REFUSAL else BridgeError(f"The Node process failed: {reason}")

    def close(self, why: str = "it was closed") -> None:
        self.why_closed = self.why_closed or why
        self._finalizer()

    def _receive(self, size: int) -> tuple[int, Bytes]:
        message = np.empty(size, np.uint8)
        self._spin()
        filled = self._replies.readinto(message)
        if filled < HEADER_SIZE:
            filled = self._fill(message, filled, HEADER_SIZE)
        kind, length = HEADER.unpack_from(message)
        end = HEADER_SIZE + length
        if kind > FAULT or filled > end:
            self.close("its output was garbled")
            raise BridgeError("The Node process sent something that is no reply. Does an agent write to it?")
        if end != size:
            message, start = np.empty(end, np.uint8), message[:filled]
            message[:filled] = start
        if filled < end:
            self._fill(message, filled, end)
        return kind, message

    def _fill(self, message: Bytes, filled: int, least: int) -> int:
        while filled < least:
            count = self._replies.readinto(message[filled:])
            if not count:
                raise EOFError
            filled += count
        return filled

    def _disown(self) -> None:
        self._finalizer.detach()
        self.why_closed = "it belongs to the process that this one was forked from"
        self._requests.close()
        self._replies.close()


def _open_replies(bulk: bool) -> tuple[FileIO, FileIO]:
    """Our end and theirs. A pipe is the quicker for one env, and a socket about twice as quick for many."""
    if bulk and os.name == "posix":
        ours, theirs = socket.socketpair()
        # A default time-out, which a program may have set for its own sockets, would make these non-blocking.
        ours.setblocking(True)
        theirs.setblocking(True)
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER)
        reading, writing = ours.detach(), theirs.detach()
    else:
        reading, writing = os.pipe()
    return FileIO(reading, "r"), FileIO(writing, "w")


def _end(process: _node.Process, replies: FileIO) -> None:
    # It holds nothing worth saving, and may be deep in an opponent's search.
    with process, replies:
        process.kill()


_bridges: weakref.WeakSet[Bridge] = weakref.WeakSet()


def _disown_all() -> None:
    for bridge in _bridges:
        bridge._disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
