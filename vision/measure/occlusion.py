"""Which cells something may hide. Every later stage reads this one result."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.colour import widest_channel
from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.walls import board_ink
from gridglance.vision.nets.pictures import MARGIN, VIEW_SIDE, cut_views

LEAST_PRESENCE = 0.3  # the finder's belief in a cell, below which something covers it
SAME_COVER = 8  # grey levels between neighbouring cells under one flat panel
OWN_COLOUR = 24  # grey levels from the paper of every other cell
OFF_CENTRE = 0.065  # cells; a selection stays within this, even beside a heavy line
SAME_PATTERN = 0.8  # correlation


def occlusion(
    cells: Measurements, suspicion: Floats, empty: Floats, papers: Floats | None = None
) -> Floats:
    """Each cell's probability that something on it may hide a symbol.

    `suspicion` and `empty` are the probabilities of a cover and of no symbol, by the network that
    read the cells one at a time. `papers` are the colours behind their symbols.
    """
    candidate = cells.candidate
    # Close up, the inside of a flat banner is just an empty cell. The finder sees its outline.
    hidden = suspicion.copy()
    if candidate.covered is not None:
        is_flat = np.ptp(_middles(cells), axis=1) < OWN_COLOUR
        hidden = np.maximum(hidden, candidate.covered.ravel() * empty * is_flat)
    hidden[_patterned(cells, (hidden > 0.5) & (empty > 0.5), empty > 0.5)] = 0
    hidden[candidate.presence.ravel() < LEAST_PRESENCE] = 1
    if papers is not None:
        hidden[_under_panels(papers, hidden > 0.5) & (empty > 0.5)] = 1
    return np.asarray(hidden)


def _middles(cells: Measurements) -> Floats:
    """(cells, samples): the ink of each cell, clear of its lines."""
    ink = board_ink(cells)
    rim = ink.depth.shape[1] // 5
    return (ink.depth + ink.hue)[:, rim:-rim, rim:-rim].reshape(len(ink.depth), -1)


def _patterned(
    cells: Measurements, suspects: NDArray[np.bool_], empty: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """A texture that empty cells share all over the board is the app's own, and no cover."""
    size, own = cells.grid.size, np.zeros_like(suspects)
    if not suspects.any():
        return own
    textures = _middles(cells)
    textures -= textures.mean(axis=1, keepdims=True)
    # The sum with 1 keeps flat cells, as under a banner, from resembling anything.
    textures /= np.sqrt((np.square(textures) + 1).sum(axis=1, keepdims=True))
    copies = ((textures[suspects] @ textures.T > SAME_PATTERN) & empty).reshape(-1, size, size)
    spans = np.minimum(copies.any(axis=1).sum(axis=1), copies.any(axis=2).sum(axis=1))
    own[suspects] = (spans > size / 2) & (copies.sum(axis=(1, 2)) > empty.sum() / 3)
    return own


def blotted(cells: Measurements, papers: Floats, empty: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Empty cells whose middle has a colour all its own, in a patch that is not the cell's.

    To the digit network a flat cover is an empty cell. A selection has such a colour too, but is
    centred.
    """
    gaps = widest_channel(papers[:, None] - papers) + np.eye(len(papers)) * 255
    is_odd = (gaps.min(axis=1) > OWN_COLOUR) & empty
    for cell in np.flatnonzero(is_odd):
        (view,) = cut_views(cells.image, cells.grid.quads[[cell]])
        patch = cv2.inRange(view, papers[cell] - OWN_COLOUR / 2, papers[cell] + OWN_COLOUR / 2)
        boxes = cv2.connectedComponentsWithStats(patch, connectivity=4)[2][1:].tolist()
        left, top, width, height, _ = max(boxes, key=lambda box: box[4], default=[0] * 5)
        offset = np.abs(np.array([left + width / 2, top + height / 2]) / VIEW_SIDE - 0.5).max()
        # Only a flat patch that is clear of the lines has a sharp place.
        is_flat = cv2.inRange(view, papers[cell] - 2, papers[cell] + 2).sum() > 0.8 * patch.sum()
        slack = OFF_CENTRE / 2 if is_flat and min(width, height) < 0.6 * VIEW_SIDE else OFF_CENTRE
        is_odd[cell] = width and offset * (1 + 2 * MARGIN) > slack
    return np.asarray(is_odd)


def _under_panels(papers: Floats, covered: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The neighbours of a covered cell that have its colour, where few other cells do."""
    size, under = round(len(papers) ** 0.5), np.zeros_like(covered)
    for cell in np.flatnonzero(covered):
        alike = np.abs(papers - papers[cell]).max(axis=1) < SAME_COVER
        if covered[alike].mean() > 0.5:
            patches = cv2.connectedComponents(alike.reshape(size, -1).astype(np.uint8), None, 4)[1]
            under |= patches.ravel() == patches.flat[cell]
    return under
