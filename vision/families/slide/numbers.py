"""The number on each tile."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats
from gridglance.vision.measure.digit_board import glyphs_of, plain_lettering, suspicion_of
from gridglance.vision.measure.digits import LETTERS, Glyphs, see_glyphs
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.occlusion import occlusion
from gridglance.vision.nets.digits import CLUTTER, EMPTY, PICTURE
from gridglance.vision.reading import Lettering

EASY_HEIGHT = 0.42  # of a square cut: the size of number that the network reads best
TINY = 0.25  # of the cell: the cut of a whole cell blurs a smaller number past reading
PLAIN = 0.999  # probability: if every cell is read so surely, a closer cut has nothing to add


@dataclass(frozen=True, eq=False)
class Numbers:
    probabilities: Floats
    """(cells, cells): of the gap, and of each tile. A number too high for the board is neither."""
    hidden: Floats
    look: Lettering


def numbers(cells: Measurements) -> Numbers:
    count, glyphs = cells.grid.size**2, glyphs_of(cells)
    probabilities = _tile_probabilities(glyphs, count)
    if probabilities.max(axis=1).min() < PLAIN or len(set(probabilities.argmax(axis=1))) < count:
        closely = _tile_probabilities(see_glyphs(cells.image, _close_cuts(cells, glyphs)), count)
        probabilities = closely if glyphs.usual_height < TINY else (probabilities + closely) / 2
    x, y = glyphs.usual_centre.tolist()
    look = replace(plain_lettering(count - 1), height=glyphs.usual_height, centre=(x, y))
    # A number too high for the board may be a misread tile, but is neither a gap nor a cover.
    too_high = probabilities.sum(axis=1) < 0.5
    probabilities[too_high, 0] = 0
    suspicion = suspicion_of(cells, probabilities) * ~too_high
    return Numbers(probabilities, occlusion(cells, suspicion, probabilities[:, 0]), look)


def _close_cuts(cells: Measurements, glyphs: Glyphs) -> Floats:
    """Squares about the numbers, whose tiles may be oblong, or far larger than they are."""
    quads, (width, height) = cells.grid.quads, cells.grid.cell_size
    side = min(glyphs.usual_height / EASY_HEIGHT * height, max(width, height))
    x, y = (glyphs.usual_centre + (UNIT_SQUARE - 0.5) * side / np.array([width, height])).T
    across, down = quads[:, 1:2] - quads[:, :1], quads[:, 3:] - quads[:, :1]
    return np.asarray(quads[:, :1] + across * x[:, None] + down * y[:, None], np.float32)


def _tile_probabilities(glyphs: Glyphs, count: int) -> Floats:
    probabilities = np.column_stack([glyphs.chance_of(str(tile)) for tile in range(count)])
    # The gap may hold a 0, a dot or a logo. A letter is a number that the network cannot place.
    probabilities[:, 0] += glyphs.chance_of(EMPTY, PICTURE, CLUTTER)
    return np.asarray(probabilities + glyphs.chance_of(*LETTERS, CLUTTER)[:, None] / count)
