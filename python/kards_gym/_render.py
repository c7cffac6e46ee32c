import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import UsageError

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 1}

# In pixels. The frames of a video must all have one size, and this fits 80 columns and 48 lines.
_IMAGE_SIZE = (480, 528)


def require_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *METADATA["render_modes"]):
        raise UsageError(f"render_mode must be 'ansi', 'human', 'rgb_array' or None, not {mode!r}.")
    return mode


def render_text(text: str, mode: str | None) -> str | NDArray[np.uint8] | None:
    """What Gymnasium's `render` returns in that mode."""
    if mode == "ansi":
        return text
    if mode == "rgb_array":
        return _draw(text)
    if mode == "human":
        print(text)
    else:
        warnings.warn("render() needs a render_mode, such as 'ansi', when the env is made.", stacklevel=3)
    return None


def _draw(text: str) -> NDArray[np.uint8]:
    from PIL import Image, ImageDraw, ImageFont

    # Pillow's only monospaced font has just the Latin-1 characters.
    font = ImageFont.load_default_imagefont()
    lines = text.encode("latin-1", "replace").decode("latin-1").splitlines()
    _, _, width, line_height = font.getbbox(max(lines, key=len))
    image = Image.new("RGB", (max(width, _IMAGE_SIZE[0]), max(line_height * len(lines), _IMAGE_SIZE[1])))
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((0, number * line_height), line, font=font)
    return np.array(image.resize(_IMAGE_SIZE))
