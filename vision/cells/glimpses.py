"""Knowing a picture by the part of it that shows.

A screen's copies of one picture are alike pixel for pixel. So are the directions of their colour
edges, even through a veil, and clutter shares few of those by chance.
"""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.cells.pictures import Pictures
from gridglance.vision.cells.views import VIEW_SIDE
from gridglance.vision.image.grid import Floats, Pixels

SLIP = 1  # pixels of a view by which a copy may lie elsewhere
MOST_EDGES = 300  # pixels of a view
FEWEST_EDGES = 40
SAME_DIRECTION = 0.88  # cosine
STRENGTHS = 0.1, 1.8  # of an edge, over the plain picture's: from a heavy veil to a sharper copy
SAME_COLOUR = 18  # grey levels
FAINTEST_EDGE = 3  # grey levels a pixel


def glimpsed(pictures: Pictures, cells: list[int], model: int) -> Floats:
    """For each of `cells`, the share that it shows of the edges of the picture in `model`."""
    own, usual = _gradients(np.stack([pictures.views[model], pictures.usual]))
    strength = np.linalg.norm(own, axis=2)
    of_the_tile = _agree(usual, own) & (np.linalg.norm(usual, axis=2) > strength / 2)
    strength *= (pictures.outlines[model] > 0.5) & ~of_the_tile
    inside = np.pad(strength[SLIP:-SLIP, SLIP:-SLIP], SLIP).ravel()
    edges = np.argsort(-inside)[: min(MOST_EDGES, np.count_nonzero(inside > FAINTEST_EDGE))]
    if len(edges) < FEWEST_EDGES:
        return np.zeros(len(cells))
    steps = np.arange(-SLIP, SLIP + 1)
    slipped = (steps[:, None] * VIEW_SIDE + steps).reshape(-1, 1) + edges
    seen = _gradients(pictures.views[cells]).reshape(len(cells), VIEW_SIDE**2, -1)[:, slipped]
    return np.asarray(_agree(seen, own.reshape(VIEW_SIDE**2, -1)[edges]).mean(axis=2).max(axis=1))


def left_bare(pictures: Pictures, cells: list[int], model: int) -> Floats:
    """For each of `cells`, the share of that picture's place where the usual tile shows instead."""
    usual = pictures.usual.astype(np.int16)
    stands_out = np.abs(pictures.views[model] - usual).max(axis=2) > 2 * SAME_COLOUR
    place = (pictures.outlines[model] > 0.5) & stands_out
    is_tile = np.abs(pictures.views[cells][:, place] - usual[place]).max(axis=2) < SAME_COLOUR
    return np.asarray(is_tile.sum(axis=1) / max(place.sum(), FEWEST_EDGES))


def _gradients(views: Pixels) -> Floats:
    """(n, side, side, 6): each colour's slope across and down."""
    column = cv2.GaussianBlur(np.vstack(list(views)).astype(np.float32), (0, 0), 0.7)
    slopes = [cv2.Sobel(column, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (0, 1)]
    return np.dstack(slopes).reshape(*views.shape[:3], 6)


def _agree(seen: Floats, model: Floats) -> NDArray[np.bool_]:
    lengths, wanted = (np.sqrt(np.einsum("...c,...c", each, each)) for each in (seen, model))
    along = np.einsum("...c,...c", seen, model) > SAME_DIRECTION * lengths * wanted
    return np.asarray(along & (lengths > STRENGTHS[0] * wanted) & (lengths < STRENGTHS[1] * wanted))
