"""Chevrons and triangles between boxes. Both widen toward the larger number."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from gridglance.vision.families.futoshiki.boxes import box_share
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.measure.edge_readings import OFFSETS, SIDE, edge_views
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.nets.runner import sigmoid

BARE, LESS, GREATER = range(3)
LEAST_REACH = 0.1  # cells to each side of an edge, for signs that lie over the boxes' lines
LONGEST = 0.82  # of a box's side: what runs further along the edge is a line, and no sign
FAINTEST = 20  # grey levels
WEDGE = 0.25  # correlation of width with place: a triangle has 0.5, and a chevron nearly 1
MIRRORED = 0.6  # of a sign's ink: so much meets ink when it is flipped about its axis


class Signs(NamedTuple):
    """One row for each of `neighbours`."""

    probabilities: Floats
    """Of BARE, LESS and GREATER, read from the first cell to the second."""
    strange: Floats
    """The probability of a mark that is no sign."""


def signs(cells: Measurements) -> Signs:
    share = cells.measure(box_share)
    along = np.abs(OFFSETS) < share / 2
    across = np.abs(OFFSETS) < max((1 - share) / 2, LEAST_REACH)
    ink = _ink(cells.measure(edge_views)[:, along][:, :, across])
    depths = np.sort(ink.reshape(len(ink), -1), axis=1)[:, -SIDE // 8]
    noise, boldest = np.quantile(depths, [0.25, 1])
    inked = sigmoid(8 * np.log((depths + 1) / max(FAINTEST, 3 * noise, boldest / 5)))
    wedges, mirrored = np.array([_shape(own > d / 2) for own, d in zip(ink, depths, strict=True)]).T
    is_sign = sigmoid(25 * (np.abs(wedges) - WEDGE)) * sigmoid(25 * (mirrored - MIRRORED))
    strange, less = inked * (1 - is_sign), sigmoid(25 * wedges)
    # Any other mark may lie on a sign.
    probabilities = np.outer(strange, (0.6, 0.2, 0.2))
    probabilities += np.column_stack([1 - inked, *(inked * is_sign * (less, 1 - less))])
    return Signs(probabilities, strange)


def _ink(views: Pixels) -> Floats:
    """Of whatever is short along the edge, and darker or lighter as the board's signs are."""
    kernel = np.ones((round(views.shape[1] * LONGEST) | 1, 1), np.uint8)
    dark, light = (
        np.array([cv2.morphologyEx(view, way, kernel).max(axis=2) for view in views], np.float32)
        for way in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
    )
    # Round corners leave their trace at a view's ends, where no sign reaches.
    rim = views.shape[1] // 8
    middle = np.s_[:, rim:-rim]
    offsets = views[middle].mean(axis=3) - np.median(views[middle].mean(axis=3), axis=(0, 1))
    return (dark if (offsets**3).sum() < 0 else light)[middle]


def _shape(mask: Floats) -> tuple[float, float]:
    """How surely it widens to the right, from -1 to 1; and how well it matches its mirror image."""
    along, across = np.nonzero(mask)
    if len(set(along)) < 3 or len(set(across)) < 2:
        return 0, 0
    aside = np.abs(along - along.mean())
    flipped = np.rint(2 * along.mean() - along).astype(int).clip(0, len(mask) - 1)
    near = cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8))
    is_on_axis = abs(along.mean() / len(mask) - 0.5) < 0.25
    return float(np.corrcoef(across, aside)[0, 1]), float(near[flipped, across].mean() * is_on_axis)
