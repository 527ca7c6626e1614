"""Flat pictures made of polygons, for a family's stock art."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from gridglance.vision.image.grid import Floats, Pixels

SIDE = 180  # pixels
OVERSAMPLING = 3
RIM = 0.035  # of the side: an outline shows the picture on a cell of any colour


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Floats:
    """Points clockwise from the right, with angles in degrees."""
    angles = np.radians(np.linspace(start, end, 90))
    return np.stack([x + radius * np.cos(angles), y + radius * np.sin(angles)], axis=1)


def emblem(polygons: Sequence[ArrayLike], fill: Sequence[int], rim: Sequence[int]) -> Pixels:
    """RGBA, cropped tight, from polygons that lie well within the unit square."""
    side = SIDE * OVERSAMPLING
    outlines = [np.round(np.asarray(points) * side).astype(np.int32) for points in polygons]
    inside, whole = np.zeros((2, side, side), np.uint8)
    for outline in outlines:
        cv2.fillPoly(inside, [outline], 255)
    cv2.polylines(whole, outlines, True, 255, round(2 * RIM * side))
    share, alpha = (
        cv2.resize(mask, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        for mask in (inside, whole | inside)
    )
    colours = np.add(rim, np.subtract(fill, rim) * (share[..., None] / 255))
    left, top, width, height = cv2.boundingRect(alpha)
    rgba = np.dstack([colours, alpha]).round().astype(np.uint8)
    return rgba[top : top + height, left : left + width]
