"""What the picture network takes.

A *view* is a cell with a margin of its neighbours, which tells a picture from the overhang of the
next one, and a tile from a banner that runs across it.
"""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.nets.preprocess import centred

VIEW_SIDE = 56  # pixels
MARGIN = 0.2  # of a cell, on each side
OWN = slice(8, 48)
"""The rows or columns of a view that are the cell itself."""
INNER = slice(13, 43)
"""The same without the lines round it."""
EMBEDDING_LENGTH = 48
# Grey levels added to a cell's contrast, so that the noise of a blank cell is not blown up.
NOISE_FLOOR = 12
# Grey levels at which a difference from the usual view reaches half strength.
HALF_DIFFERENCE = 30


def widened(quads: Floats, margin: float) -> Floats:
    """Each cell with `margin` of its own size added on every side."""
    centres = quads.mean(axis=-2, keepdims=True)
    return np.asarray(centres + (quads - centres) * (1 + 2 * margin), np.float32)


def cut_views(image: Pixels, quads: Floats) -> Pixels:
    return cut_cells(image, widened(quads, MARGIN), VIEW_SIDE)


def usual_view(views: Pixels) -> Pixels:
    """The median of each pixel: on all but crowded boards, an empty tile."""
    return np.sort(np.moveaxis(views, 0, -1).astype(np.int32))[..., len(views) // 2].astype(
        np.uint8
    )


def picture_input(views: Pixels, usual: Pixels) -> Floats:
    """(n, 9, side, side): the colours, the same at even contrast, and their change from `usual`."""
    planes = np.empty((len(views), 9, VIEW_SIDE, VIEW_SIDE), np.float32)
    colours, even, change = planes[:, :3], planes[:, 3:6], planes[:, 6:]
    colours[:] = np.moveaxis(views, -1, 1)
    own, contrast = centred(views, INNER)
    np.divide(own, contrast[:, None, None, None] + NOISE_FLOOR, out=even)
    np.subtract(colours, np.ascontiguousarray(np.moveaxis(usual, -1, -3), np.float32), out=change)
    change /= (np.abs(change) + HALF_DIFFERENCE) / 2
    colours /= 64
    colours -= 2
    return planes
