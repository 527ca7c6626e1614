"""The built-in fruit, for a typed board and for a fruit that the screen does not show."""

from __future__ import annotations

from functools import cache
from importlib.resources import files

import numpy as np
from PIL import Image

from gridglance.vision.image.grid import Pixels

FILES = ("apple.png", "grape.png", "banana.png", "melon.png")


@cache
def stock_fruit() -> dict[int, Pixels]:
    """Symbol -> its RGBA picture."""
    pictures = {}
    for symbol, name in enumerate(FILES, 1):
        with (files("gridglance.vision.families.fruit") / "assets" / name).open("rb") as file:
            pictures[symbol] = np.asarray(Image.open(file).convert("RGBA"))
    return pictures
