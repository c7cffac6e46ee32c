"""Watches for a reply before sleeping. `scripts/bridge/input.ts` follows the same rule, and says why."""

import select
import sys
from collections.abc import Callable
from time import perf_counter

_SPIN_SECONDS = 500e-6
_LONGEST_REST = 256


def spinner(descriptor: int) -> Callable[[], None]:
    """A function that returns when there is something to read, or when it gives up."""
    if sys.platform != "linux":
        return lambda: None
    watcher = select.poll()
    watcher.register(descriptor, select.POLLIN)
    poll = watcher.poll
    rest, next_rest = 0, 1

    def spin() -> None:
        nonlocal rest, next_rest
        if rest > 0:
            rest -= 1
            return
        end = perf_counter() + _SPIN_SECONDS
        while not poll(0):
            if perf_counter() > end:
                rest, next_rest = next_rest, min(2 * next_rest, _LONGEST_REST)
                return
        next_rest = 1

    return spin
