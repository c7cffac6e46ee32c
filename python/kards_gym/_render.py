import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._bridge import Bridge
from .errors import UsageError

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 1}


def require_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *METADATA["render_modes"]):
        raise UsageError(f"render_mode must be 'ansi', 'human', 'rgb_array' or None, not {mode!r}.")
    return mode


def render(bridge: Bridge, index: int, mode: str | None) -> str | NDArray[np.uint8] | None:
    """What Gymnasium's `render` returns in that mode."""
    if mode == "rgb_array":
        from ._board_image import draw_board

        return draw_board(bridge.call("view", index=index))
    text = str(bridge.call("render", index=index))
    if mode == "ansi":
        return text
    if mode == "human":
        print(text)
    else:
        warnings.warn("render() needs a render_mode, such as 'ansi', when the env is made.", stacklevel=3)
    return None
