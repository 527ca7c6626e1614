"""Cutting a picture out of its tile, to draw the answer with."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.cells.pictures import Pictures
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.image.sampling import cut_cells

LARGEST_SPRITE = 160  # pixels
EDGE_BAND = 0.025  # of the cell, on each side of the network's outline
# RGB distance between a picture's rim and its tile from which colour places the edge better.
TELLING_CONTRAST = 50


def cut_sprite(image: Pixels, grid: Grid, pictures: Pictures, cells: list[int]) -> Pixels:
    """The most typical of `cells`, as RGBA that spans the whole cell."""
    # Typical in its tile too: a highlight would show through any gap that the outline misses.
    copies = pictures.cells[cells, ::2, ::2]
    cell = cells[int(np.abs(copies - np.median(copies, axis=0)).sum(axis=(1, 2, 3)).argmin())]
    side = int(np.clip(max(grid.cell_size), 32, LARGEST_SPRITE))
    colours = cut_cells(image, grid.quads[[cell]], side)[0].astype(np.float32)
    rough = np.asarray(
        cv2.resize(pictures.masks[cell], (side, side), interpolation=cv2.INTER_CUBIC)
    )
    shape = (rough > 0.5).astype(np.uint8)
    reach = max(round(side * EDGE_BAND), 1)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
    inside, near = np.asarray(cv2.erode(shape, disc)), np.asarray(cv2.dilate(shape, disc))

    tile = _spread(colours, (near == 0).astype(np.uint8), 3 * reach)
    offsets = colours - tile
    distance = np.sqrt(np.einsum("yxc,yxc->yx", offsets, offsets))
    # The strongest colour close by is the picture's own, be it a fill or a thin outline.
    full = np.asarray(cv2.dilate(distance * shape, disc))
    trust = (full / TELLING_CONTRAST - 0.5).clip(0, 1)
    by_colour = (distance / (full + 1) * 1.7 - 0.35).clip(0, 1)
    by_network = ((rough - 0.5) * side / 24 + 0.5).clip(0, 1)
    alpha = np.maximum(
        inside, near * (rough > 0.04) * (trust * by_colour + (1 - trust) * by_network)
    )
    alpha *= _unlike_tile(colours, shape > 0, (near == 0) & (cv2.dilate(near, disc) > 0))
    # Take the tile's colour out of the edge, or it would show as a fringe on other tiles.
    own = tile + offsets / np.maximum(alpha, 0.6)[..., None]
    return np.dstack([own, alpha * 255]).clip(0, 255).astype(np.uint8)


def _unlike_tile(colours: Floats, shape: NDArray[np.bool_], around: NDArray[np.bool_]) -> Floats:
    """Opens gaps that the outline bridged, unless the picture itself is much like its tile."""
    if not shape.any() or not around.any():
        return np.ones(shape.shape)
    distance = np.linalg.norm(colours - np.median(colours[around], axis=0), axis=2)
    if np.quantile(distance[shape], 0.25) < 2 * TELLING_CONTRAST:
        return np.ones(shape.shape)
    return np.asarray((2 * distance / TELLING_CONTRAST - 1).clip(0, 1))


def _spread(colours: Floats, known: Pixels, reach: int) -> Floats:
    """Each pixel as the mean of the known ones around it."""
    window, weights = (2 * reach + 1,) * 2, known.astype(np.float32) + 1e-4
    total = np.asarray(cv2.blur(colours * weights[..., None], window))
    return np.asarray(total / np.asarray(cv2.blur(weights, window))[..., None])
