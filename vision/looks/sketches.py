"""A rough comparison of a board's cells with a look's symbols, quick enough for every look."""

from __future__ import annotations

from collections.abc import Sequence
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
REACH = 0.07  # of a view: how far from a kept example's place its like may lie
STEP = 2  # pixels between those that are compared, which is enough once they are softened


class Resemblance(NamedTuple):
    error: float
    """The median over the symbols of their least difference, as a share of their own contrast."""
    nearest: NDArray[np.intp]
    """For each of the look's symbols, the cell that is most like it."""


class _Sketch(NamedTuple):
    symbols: Pixels
    contrasts: Floats


_SKETCHES: WeakKeyDictionary[LearntLook, _Sketch] = WeakKeyDictionary()


def resemblances(views: Pixels, looks: Sequence[LearntLook]) -> dict[LearntLook, Resemblance]:
    """`views` are the board's, softened to SIDE."""
    sketches = [_sketch_of(look) for look in looks]
    apart = differences(views, np.concatenate([each.symbols for each in sketches]), MIDDLE)
    ends = np.cumsum([len(each.symbols) for each in sketches])
    return {
        look: Resemblance(float(np.median(own.min(axis=1) / sketch.contrasts)), own.argmin(axis=1))
        for look, sketch, own in zip(looks, sketches, np.split(apart, ends[:-1]), strict=True)
    }


def differences(views: Pixels, examples: Pixels, part: slice) -> Floats:
    """(examples, views): the root mean square difference in `part`, at the best small shift."""
    reach, side = round(REACH * views.shape[1]), part.stop - part.start
    around = slice(part.start - reach, part.stop + reach)
    # About grey, so that the products keep their precision.
    seen = views[:, around, around].astype(np.float32) - 128
    kept = examples[:, part, part][:, ::STEP, ::STEP].reshape(len(examples), -1) - np.float32(128)
    shifted = sliding_window_view(seen, (len(seen), side, side, 3))[0, :, :, 0]
    windows = shifted[..., ::STEP, ::STEP, :].reshape(-1, kept.shape[1])
    squares = np.einsum("ij,ij->i", windows, windows)[:, None] + windows @ (-2 * kept.T)
    least = squares.reshape(-1, len(views), len(kept)).min(axis=0) + np.square(kept).sum(axis=1)
    return np.asarray(np.sqrt(least.clip(0).T / kept.shape[1]))


def softened(views: Pixels, side: int) -> Pixels:
    """Blurred enough that a shift of half a pixel, or a smaller screenshot, changes little."""
    column = cv2.resize(
        np.vstack(list(views)), (side, side * len(views)), None, 0, 0, cv2.INTER_AREA
    )
    return np.asarray(cv2.GaussianBlur(column, (0, 0), 1), np.uint8).reshape(-1, side, side, 3)


def contrast_of(parts: Pixels) -> Floats:
    return np.asarray(parts.std(axis=(1, 2)).mean(axis=1) + 1)


def symbol_views(look: LearntLook) -> Pixels:
    """The first example of each symbol."""
    return views_in(look.sheet, [own[0] for own in look.symbols.values()])


def _sketch_of(look: LearntLook) -> _Sketch:
    if look not in _SKETCHES:
        symbols = softened(symbol_views(look), SIDE)
        _SKETCHES[look] = _Sketch(symbols, contrast_of(symbols[:, MIDDLE, MIDDLE]))
    return _SKETCHES[look]
