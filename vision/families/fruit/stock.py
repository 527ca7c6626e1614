"""The built-in fruit, for a typed board and for a fruit that the screen does not show."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from gridglance.vision.image.grid import Pixels

FILES = ("apple.png", "grape.png", "banana.png", "melon.png")


@cache
def stock_fruit() -> dict[int, Pixels]:
    """Symbol -> its RGBA picture."""
    pictures = {}
    for symbol, name in enumerate(FILES, 1):
        with Image.open(Path(__file__).with_name("assets") / name) as picture:
            pictures[symbol] = np.asarray(picture.convert("RGBA"))
    return pictures
