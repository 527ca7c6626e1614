"""The numbers, lifted off their discs and off the path before the digit network sees them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats
from gridglance.vision.measure.digit_board import plain_lettering
from gridglance.vision.measure.digits import see_glyphs
from gridglance.vision.measure.lifting import SIDE, lift
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.nets.digits import EMPTY, GLYPHS
from gridglance.vision.reading import TRUSTED, Symbols

SMALLEST_DISC, TALLEST = 0.25, 0.55  # cells: its radius, and the height of a digit
EASY_HEIGHT = 0.45  # of a cut: the size of number that the network reads best


def waypoints(cells: Measurements) -> Symbols:
    count = cells.grid.size**2
    lifted = lift(cells, SMALLEST_DISC, TALLEST)
    probabilities, outliers = np.eye(count + 1)[[0] * count], np.zeros(count)
    look = plain_lettering(count)
    if lifted:
        inks, boxes = (np.array(each) for each in zip(*lifted.values(), strict=True))
        height = float(np.median(boxes[:, 3]))
        # In one column, with room between them, since a cut may reach past its cell.
        sheet = 255 - np.pad(inks, ((0, 0), (SIDE, 0), (0, 0))).reshape(-1, SIDE, 1).repeat(3, 2)
        tops = np.outer(2 * np.arange(len(boxes)) + 1, (0, SIDE))
        centres = tops + boxes[:, :2] + boxes[:, 2:] / 2
        quads = centres[:, None] + (UNIT_SQUARE - 0.5) * height / EASY_HEIGHT
        glyphs = see_glyphs(sheet, quads.astype(np.float32))
        names = [EMPTY, *(label for label in look.labels if label in GLYPHS)]
        read = np.column_stack([glyphs.chance_of(name) for name in names])
        strange = (1 - read.sum(axis=1)).clip(0)
        read += strange[:, None] / len(names)
        probabilities[list(lifted), : len(names)], outliers[list(lifted)] = read, strange
        look = replace(look, height=height / SIDE)
    return Symbols(probabilities, np.zeros(count), outliers, None, look)


def in_sequence(probabilities: Floats, hidden: Floats) -> tuple[Floats, str | None]:
    """The numbers run from 1 and each stands once, which settles those in doubt."""
    seen, is_clear = probabilities.argmax(axis=1), probabilities.max(axis=1) >= TRUSTED
    is_free = np.arange(probabilities.shape[1]) <= np.count_nonzero(seen)
    is_free[seen[is_clear & (seen > 0)]] = False
    settled = np.where(is_clear[:, None], probabilities, probabilities * is_free + 1e-9)
    settled /= settled.sum(axis=1, keepdims=True)
    numbers = sorted(filter(None, settled.argmax(axis=1).tolist()))
    missing = set(range(1, max(len(numbers), 2) + 1)).difference(numbers)
    return settled, f"no cell shows the number {min(missing)}" if missing else None
