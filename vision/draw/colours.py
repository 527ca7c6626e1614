"""What each colour means."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.reading import Colour

WHITE = (255, 255, 255)
CHARCOAL = (28, 31, 38)
PENCIL = (92, 98, 112)
GREY = (128, 134, 146)
"""Shows on a cell of any shade."""
CHALK = (176, 182, 196)
WRONG = (229, 45, 56)
DOUBT = (255, 171, 0)
HINT = (139, 74, 246)
EVIDENCE = (16, 170, 110)
ADDED = (24, 108, 240)
PAGE = (246, 245, 241)
NIGHT_PAGE = (14, 15, 19)

REGION_COLOURS = (
    (190, 164, 230),
    (255, 200, 144),
    (146, 190, 255),
    (176, 224, 156),
    (226, 226, 226),
    (255, 132, 108),
    (236, 244, 130),
    (184, 174, 152),
    (238, 164, 200),
    (128, 220, 216),
    (232, 188, 64),
    (96, 184, 136),
    (132, 148, 208),
    (204, 236, 255),
    (200, 128, 136),
    (150, 170, 84),
)
"""Light enough for a dark symbol, and the first few most unlike one another."""

SHADES = (
    (255, 170, 0),
    (0, 160, 255),
    (40, 200, 90),
    (255, 90, 160),
    (0, 200, 200),
    (170, 120, 60),
)
"""For the cages of a sum, which must be told apart where they touch."""

DARK = 0.18
"""Luminance below which white shows better than black."""


def is_dark(colour: ArrayLike) -> bool:
    return bool(luminance(np.asarray(colour, np.float32)) < DARK)


def pale(colour: Sequence[int], strength: float = 0.15) -> Colour:
    red, green, blue = (round(255 - strength * (255 - level)) for level in colour)
    return red, green, blue


def luminance(colours: Floats) -> Floats:
    return np.asarray((colours / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722), np.float32)


def backdrop(image: Pixels, height: int) -> Pixels:
    """A blank picture of the image's width and typical colour."""
    step = max(1, max(image.shape) // 64)
    colour = np.median(image[::step, ::step].reshape(-1, 3), axis=0).astype(np.uint8)
    return blank(colour, image.shape[1], height)


def blank(colour: ArrayLike, width: int, height: int) -> Pixels:
    """Whole rows are copied, which is many times quicker than a pixel at a time."""
    return np.tile(np.asarray(colour, np.uint8), (1, width, 1)).repeat(height, axis=0)
