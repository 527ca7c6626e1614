"""An image that is painted cell by cell, whatever the board's tilt or turn."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels
from gridglance.vision.image.sampling import project
from gridglance.vision.reading import Colour

Size = tuple[int, int]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of a cell."""

BOARD_SIDE = 864
"""Pixels of the longer side of a clean board and of a close-up."""
LARGEST_CELL = 256
"""Pixels. Larger cells are drawn at this size and enlarged."""
SMALLEST_CELL = 8
FRACTION_BITS = 4
SQUARE_ENOUGH = 0.02
"""Share of a cell. A corner this near its place is painted without resampling, and stays crisp."""


class Stamp:
    """A picture with transparency, for an upright cell. It may reach past the cell."""

    def __init__(self, rgba: Pixels | Image.Image, at: tuple[int, int] = (0, 0)) -> None:
        self.at = at
        """Its top left corner, in pixels from the cell's."""
        # Premultiplied, so that resampling leaves no dark fringe.
        self.rgba = np.asarray(cv2.cvtColor(np.asarray(rgba), cv2.COLOR_RGBA2mRGBA), np.uint8)

    def sparing(self, mask: Pixels | None) -> Stamp:
        """A copy with holes where `mask`, which spans the cell, is set."""
        if mask is None:
            return self
        spared = copy(self)
        spared.rgba = self.rgba.copy()
        left, top = self.at
        window, part = overlap(spared.rgba, mask, -left, -top)
        window[part > 0] = 0
        return spared

    def in_corner(self, scale: float, cell_size: Size) -> Stamp:
        """A copy that shrinks with its cell towards the bottom left corner."""
        small = copy(self)
        wide, high = (max(1, round(scale * side)) for side in self.rgba.shape[1::-1])
        small.rgba = np.asarray(cv2.resize(self.rgba, (wide, high), interpolation=cv2.INTER_AREA))
        x, y = self.at
        small.at = round(scale * x), round(scale * y + (1 - scale) * cell_size[1])
        return small


class Canvas:
    """It paints on the image that it is given."""

    def __init__(self, image: Pixels, grid: Grid) -> None:
        self.pixels = image
        self.size = grid.size
        """Cells a side."""
        self._quads = grid.quads
        width, height = grid.cell_size
        scale = min(1.0, LARGEST_CELL / max(width, height, 1))
        self.cell_size = (
            max(SMALLEST_CELL, round(width * scale)),
            max(SMALLEST_CELL, round(height * scale)),
        )
        """Width and height of an upright cell, in which cuts and stamps are made."""
        size = np.array(self.cell_size, np.float32)
        self._outline = UNIT_SQUARE * size
        origins = np.rint(grid.quads.mean(axis=1) - size / 2)
        error = np.abs(grid.quads - origins[:, None] - self._outline).max(axis=(1, 2))
        inside = ((origins >= 0) & (origins + size <= image.shape[1::-1])).all(axis=1)
        self._square = inside & (error <= 0.5 + SQUARE_ENOUGH * size.min())
        self._origins = origins.astype(int).tolist()

    def cut(self, cell: int) -> Pixels:
        """The cell as it looks now, upright."""
        if self._square[cell]:
            return self._window(cell)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        upright = cv2.warpPerspective(
            self.pixels,
            self._to_image(cell, (0, 0)),
            self.cell_size,
            flags=flags,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return np.asarray(upright, np.uint8)

    def stamp(self, cell: int, stamp: Stamp) -> None:
        x, y = stamp.at
        if self._square[cell]:
            left, top = self._origins[cell]
            blend(*overlap(self.pixels, stamp.rgba, left + x, top + y))
            return
        quad = self.points(cell, UNIT_SQUARE * stamp.rgba.shape[1::-1] + stamp.at)
        left, top = np.maximum(np.floor(quad.min(axis=0)), 0).astype(int)
        right, bottom = np.maximum(np.ceil(quad.max(axis=0)), 0).astype(int)
        window = self.pixels[top:bottom, left:right]
        if window.size:
            to_window = self._to_image(cell, (left, top)) @ [[1, 0, x], [0, 1, y], [0, 0, 1]]
            warped = cv2.warpPerspective(stamp.rgba, to_window, window.shape[1::-1])
            blend(window, np.asarray(warped, np.uint8))

    def points(self, cell: int, upright: ArrayLike) -> Floats:
        """Where pixels of the upright cell lie in the image."""
        to_image = cv2.getPerspectiveTransform(self._outline, self._quads[cell])
        return project(np.asarray(upright, np.float32), np.asarray(to_image, np.float32))

    def middle(self, cell: int) -> Floats:
        return np.asarray(self._quads[cell].mean(axis=0))

    def stroke(self, lines: Iterable[Floats], colour: Colour, thickness: float) -> None:
        """Smooth lines with round ends. Their points and thickness are in the image's pixels."""
        # OpenCV's smooth lines come out about a pixel thicker than asked.
        width, fixed = max(1, int(thickness)), [_fixed(line) for line in lines]
        cv2.polylines(self.pixels, fixed, False, colour, width, cv2.LINE_AA, FRACTION_BITS)

    def polygon(self, points: Floats, colour: Colour) -> None:
        cv2.fillConvexPoly(self.pixels, _fixed(points), colour, cv2.LINE_AA, FRACTION_BITS)

    def _window(self, cell: int) -> Pixels:
        (left, top), (width, height) = self._origins[cell], self.cell_size
        return self.pixels[top : top + height, left : left + width]

    def _to_image(self, cell: int, origin: tuple[int, int]) -> cv2.typing.MatLike:
        # OpenCV puts a pixel's centre, not its corner, on whole coordinates.
        target = self._quads[cell] - np.array(origin, np.float32)
        return cv2.getPerspectiveTransform(self._outline - 0.5, target - 0.5)


def _fixed(points: Floats) -> NDArray[np.int32]:
    return np.asarray(np.rint((points - 0.5) * 2**FRACTION_BITS), np.int32)


def overlap(under: Pixels, over: Pixels, left: int, top: int) -> tuple[Pixels, Pixels]:
    """Views of the part that two pictures share, the second's corner being at `left`, `top`."""
    over = over[max(0, -top) :, max(0, -left) :]
    under = under[max(0, top) :, max(0, left) :][: over.shape[0], : over.shape[1]]
    return under, over[: under.shape[0], : under.shape[1]]


def blend(window: Pixels, layer: Pixels) -> None:
    """Lay premultiplied RGBA over RGB of the same size, in place."""
    if not window.size:
        return
    alpha = cv2.extractChannel(layer, 3)
    left, top, width, height = cv2.boundingRect(alpha)
    if not width:
        return
    part = np.s_[top : top + height, left : left + width]
    if cv2.minMaxLoc(alpha[part])[0] == 255:
        window[part] = cv2.cvtColor(layer[part], cv2.COLOR_RGBA2RGB)
        return
    clear = cv2.cvtColor(cv2.bitwise_not(alpha[part]), cv2.COLOR_GRAY2RGB)
    behind = cv2.multiply(window[part], clear, scale=1 / 255)
    window[part] = cv2.add(behind, cv2.cvtColor(layer[part], cv2.COLOR_RGBA2RGB))
