"""Resampling: straightened views of a board, and its cells cut out."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats, Pixels

BEYOND_THE_IMAGE = (128, 128, 128)
"""Plain grey: repeating the edge pixels would carry a board's lines on past its end."""

# Source pixels kept for each output pixel: more would alias thin lines, fewer would blur.
OVERSAMPLING = 1.3


def shrink(image: Pixels, scale: float) -> Pixels:
    """Scale down by averaging, so that hairlines fade but never vanish. Never enlarges."""
    height, width = image.shape[:2]
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    if scale >= 1:
        return image
    return np.asarray(cv2.resize(_halved(image, scale)[0], size, interpolation=cv2.INTER_AREA))


def _halved(image: Pixels, scale: float) -> tuple[Pixels, float]:
    """Halved as often as `scale` allows, and the scale reached. No other factor is so fast."""
    reached = 1.0
    while reached >= 2 * scale and min(image.shape[:2]) >= 2:
        image = np.asarray(cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        reached /= 2
    return image, reached


def _excerpt(image: Pixels, points: Floats, scale: float) -> tuple[Pixels, Floats]:
    """The part around `points`, smoothed, and the 3x3 map from image points to its indices."""
    limit = np.array(image.shape[1::-1])
    low = np.clip(np.floor(points.min(axis=0)) - 2, 0, limit - 1).astype(int)
    high = np.clip(np.ceil(points.max(axis=0)) + 2, low + 1, limit).astype(int)
    part, reached = _halved(image[low[1] : high[1], low[0] : high[0]], scale * OVERSAMPLING)
    if (surplus := reached / (scale * OVERSAMPLING)) > 1:
        # As smooth as if it were shrunk the rest of the way, in a sixth of the time.
        part = np.asarray(cv2.GaussianBlur(part, (3, 3), (surplus**2 / 4 - 1 / 12) ** 0.5))
    to_part = np.diag(np.array([reached, reached, 1], np.float32))
    to_part[:2, 2] = -low * reached - 0.5
    return part, to_part


def project(points: Floats, homography: Floats) -> Floats:
    listed = np.asarray(points, np.float32).reshape(-1, 1, 2)
    return np.asarray(cv2.perspectiveTransform(listed, homography), np.float32).reshape(
        points.shape
    )


def view_of(image: Pixels, to_image: Floats, side: int) -> Pixels:
    """A square view whose points map into the image by the homography `to_image`."""
    outline = project(np.array([[0, 0], [side, 0], [side, side], [0, side]], np.float32), to_image)
    scale = side / max(cv2.contourArea(outline), 1) ** 0.5
    part, to_part = _excerpt(image, outline, scale)
    to_centres = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
    view = cv2.warpPerspective(
        part,
        to_part @ to_image @ to_centres,
        (side, side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=BEYOND_THE_IMAGE,
    )
    return np.asarray(view)


@cache
def _corner_weights(side: int) -> Floats:
    down, across = (np.mgrid[:side, :side].reshape(2, -1) + 0.5) / side
    weights = [(1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down]
    return np.stack(weights, axis=1).astype(np.float32)


def cut_cells(image: Pixels, quads: Floats, side: int) -> Pixels:
    """Quadrilaterals (n, 4, 2) as squares (n, side, side, 3)."""
    pitch = float(np.median(np.linalg.norm(quads[:, 2] - quads[:, 0], axis=1))) / 2**0.5
    part, to_part = _excerpt(image, quads.reshape(-1, 2), side / max(pitch, 1))
    sources = _corner_weights(side) @ project(quads, to_part)
    # OpenCV takes no map of 32,767 rows or columns, so the longer of the two is kept short.
    sources = sources.reshape(len(quads) * side if side > len(quads) else len(quads), -1, 2)
    cells = cv2.remap(part, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cells, np.uint8).reshape(-1, side, side, 3)
