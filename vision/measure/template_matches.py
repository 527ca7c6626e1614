"""Knowing a symbol by the part of it that shows.

A screen's copies of one symbol are alike pixel for pixel. So are the directions of their colour
edges, even through a veil, and clutter shares few of those by chance.
"""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.nets.pictures import INNER, VIEW_SIDE

SLIP = 3  # pixels of a view by which a copy may lie elsewhere, as the grid is loose under a cover
MOST_EDGES = 300  # pixels of a view
FEWEST_EDGES = 40
SAME_DIRECTION = 0.9  # cosine
STRENGTHS = 0.1, 1.8  # of an edge, over the plain symbol's: from a heavy veil to a sharper copy
FAINTEST_EDGE = 3  # grey levels a pixel


def slopes_of(views: Pixels) -> Floats:
    """(n, side, side, 6): each colour's slope across and down."""
    column = cv2.GaussianBlur(np.vstack(list(views)).astype(np.float32), (0, 0), 0.7)
    slopes = [cv2.Sobel(column, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (0, 1)]
    return np.asarray(np.dstack(slopes), np.float32).reshape(*views.shape[:3], 6)


def agree(seen: Floats, model: Floats) -> NDArray[np.bool_]:
    lengths, wanted = magnitudes(seen), magnitudes(model)
    along = np.einsum("...c,...c", seen, model) > SAME_DIRECTION * lengths * wanted
    return np.asarray(along & (lengths > STRENGTHS[0] * wanted) & (lengths < STRENGTHS[1] * wanted))


def edges_within(model: Floats, place: NDArray[np.bool_]) -> NDArray[np.int_]:
    """The strongest edges in a place of one view's slopes, as flat indices. Empty if too few."""
    inside = np.pad((magnitudes(model) * place)[SLIP:-SLIP, SLIP:-SLIP], SLIP).ravel()
    count = min(MOST_EDGES, int((inside > FAINTEST_EDGE).sum()))
    return np.argsort(-inside)[: count * (count >= FEWEST_EDGES)]


def edges_shown(
    seen: Floats, model: Floats, edges: NDArray[np.int_], bare: Floats | None = None
) -> Floats:
    """For the slopes of each view in `seen`, how many of the model's `edges` it shows.

    With `bare`, the count is stricter, to tell like shapes apart: an edge counts by how closely its
    direction agrees, and each that falls where a view is bare takes one away.
    """
    flat, wanted = seen.reshape(len(seen), VIEW_SIDE**2, -1), model.reshape(VIEW_SIDE**2, -1)
    views = np.arange(len(seen))[:, None, None]

    def counts(slips: NDArray[np.int_], chosen: NDArray[np.int_]) -> Floats:
        places = views, slips[..., None] + chosen
        found, own = flat[places], wanted[chosen]
        if bare is None:
            return np.asarray(agree(found, own).sum(axis=2))
        cosines = np.einsum("...c,...c", found, own) / (magnitudes(found) * magnitudes(own) + 1e-6)
        closeness = agree(found, own) * (cosines - SAME_DIRECTION) / (1 - SAME_DIRECTION)
        return np.asarray((closeness - bare.reshape(len(seen), -1)[places]).sum(axis=2))

    # A sample of the edges finds the place to within a pixel, at a fraction of the cost.
    coarse = _slips(np.arange(1 - SLIP, SLIP, 2))
    nearest = coarse[counts(coarse[None], edges[::2]).argmax(axis=1)]
    return np.asarray(counts(nearest[:, None] + _slips(np.arange(-1, 2)), edges).max(axis=1))


def copies_among(views: Pixels, usual: Pixels, cells: list[int]) -> list[int]:
    """Those of `cells` whose middle shows most of the first one's edges, but for the tile's."""
    slopes, middle = slopes_of(views[cells]), np.zeros((VIEW_SIDE, VIEW_SIDE), bool)
    middle[INNER, INNER] = True
    edges = edges_within(slopes[0], middle & ~agree(slopes_of(usual[None])[0], slopes[0]))
    shown = edges_shown(slopes, slopes[0], edges)
    return [cell for cell, count in zip(cells, shown, strict=True) if count > len(edges) / 2]


def _slips(steps: NDArray[np.int_]) -> NDArray[np.int_]:
    return np.asarray((steps[:, None] * VIEW_SIDE + steps).ravel())
