"""Memory that Node writes a step's arrays into, which saves two copies of them."""

import ctypes
import mmap
import os
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ._bridge import Bytes

_SLOTS = 8
# For less than this, the socket is as fast.
_LEAST_SIZE = 2**15
_CLOSE_ON_EXEC = 1


class SharedSlots:
    """A file in memory, with room for a few steps. A slot is used again once no array refers to it."""

    def __init__(self) -> None:
        self.descriptor = _create_memory_file()
        self._close_file: Callable[[], object] = lambda: None
        if self.descriptor is not None:
            self._close_file = weakref.finalize(self, os.close, self.descriptor)
        self._memory: mmap.mmap | None = None
        self._size = 0
        self._users: dict[int, weakref.ref[Bytes] | None] = {}
        _all.add(self)

    def allocate(self, size: int) -> None:
        if self.descriptor is None or size < _LEAST_SIZE:
            return
        with suppress(OSError):
            stride = size + -size % mmap.PAGESIZE
            os.ftruncate(self.descriptor, _SLOTS * stride)
            self._memory, self._size = mmap.mmap(self.descriptor, _SLOTS * stride), size
            self._users = dict.fromkeys(range(0, _SLOTS * stride, stride))

    def take(self) -> tuple[int, Bytes] | None:
        """A free slot's offset in the file, and its bytes. Every view of them keeps the slot in use."""
        for offset, user in self._users.items():
            if self._memory is not None and (user is None or user() is None):
                array = np.frombuffer(self._memory, np.uint8, self._size, offset)
                self._users[offset] = weakref.ref(array)
                return offset, array
        return None

    def release(self) -> None:
        """The memory goes with the last array that refers to it."""
        self._close_file()
        self._memory = None

    def _retire_those_in_use(self) -> None:
        self._users = {at: user for at, user in self._users.items() if user is None or user() is None}


def _create_memory_file() -> int | None:
    """Only Linux has these, and a sandbox may forbid them. conda's Python lacks `os.memfd_create`."""
    create = getattr(ctypes.CDLL(None), "memfd_create", None) if sys.platform == "linux" else None
    descriptor = -1 if create is None else int(create(b"kards-gym", _CLOSE_ON_EXEC))
    return descriptor if descriptor >= 0 else None


_all: weakref.WeakSet[SharedSlots] = weakref.WeakSet()


def _before_fork() -> None:
    """A forked child shares this memory, so its arrays would change if their slots were used again."""
    for slots in _all:
        slots._retire_those_in_use()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork)
