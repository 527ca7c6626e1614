"""A rough comparison of a board's cells with a look's symbols, quick enough for every look."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.learnt import LearntLook
from gridglance.vision.looks.excerpts import views_in

SIDE = 28  # pixels of a view
MIDDLE = slice(7, 21)  # of those: the cell without its lines
REACH = 2  # pixels by which a symbol may lie elsewhere in its cell

_SKETCHES: WeakKeyDictionary[LearntLook, Floats] = WeakKeyDictionary()


class Resemblance(NamedTuple):
    error: float
    """The median over the symbols of their least difference, as a share of their own contrast."""
    nearest: NDArray[np.intp]
    """For each of the look's symbols, the cells from the most like it to the least."""


class Sketches:
    """The middle of each of a board's cells, at every small shift."""

    def __init__(self, views: Pixels) -> None:
        around = slice(MIDDLE.start - REACH, MIDDLE.stop + REACH)
        side = MIDDLE.stop - MIDDLE.start
        small = softened(views, SIDE)[:, around, around].astype(np.float32) - 128
        windows = sliding_window_view(small, (len(small), side, side, 3))[0, :, :, 0]
        self._cell_count = len(views)
        self._windows = windows.reshape(-1, side * side * 3)
        self._squares = np.einsum("ij,ij->i", self._windows, self._windows)

    def compared_with(self, look: LearntLook) -> Resemblance:
        symbols = _sketches_of(look)
        flat = symbols.reshape(len(symbols), -1)
        squares = self._squares[:, None] - 2 * (self._windows @ flat.T) + np.square(flat).sum(1)
        by_cell = squares.reshape(-1, self._cell_count, len(flat)).min(axis=0).clip(0).T
        errors = np.sqrt(by_cell.min(axis=1) / flat.shape[1]) / contrast_of(symbols)
        return Resemblance(float(np.median(errors)), by_cell.argsort(axis=1))


def softened(views: Pixels, side: int) -> Pixels:
    """Blurred enough that a shift of half a pixel, or a smaller screenshot, changes little."""
    column = cv2.resize(
        np.vstack(list(views)), (side, side * len(views)), None, 0, 0, cv2.INTER_AREA
    )
    return np.asarray(cv2.GaussianBlur(column, (0, 0), 1), np.uint8).reshape(-1, side, side, 3)


def contrast_of(parts: Pixels | Floats) -> Floats:
    return np.asarray(parts.std(axis=(1, 2)).mean(axis=1) + 1)


def symbol_views(look: LearntLook) -> Pixels:
    """The first example of each symbol."""
    return views_in(look.sheet, [own[0] for own in look.symbols.values()])


def _sketches_of(look: LearntLook) -> Floats:
    if look not in _SKETCHES:
        middles = softened(symbol_views(look), SIDE)[:, MIDDLE, MIDDLE]
        _SKETCHES[look] = middles.astype(np.float32) - 128
    return _SKETCHES[look]
