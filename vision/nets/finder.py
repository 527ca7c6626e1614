"""What the finder network takes: a whole image, or one board close up."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats, Pixels

FINDER_STRIDE = 4
"""Input pixels for each point of the finder's maps."""
FINDER_MULTIPLE = 32
"""The finder's input sides are multiples of this."""
DETAIL_RADIUS = 6  # input pixels
# Grey levels at which detail reaches half strength: faint lines then count nearly as bold ones.
HALF_DETAIL = 14


def finder_input(view: Pixels) -> Floats:
    """(4, height, width): each colour's local detail, and the brightness."""
    local = cv2.blur(view, (2 * DETAIL_RADIUS + 1,) * 2)
    detail = np.asarray(cv2.subtract(view, local, dtype=cv2.CV_32F)).transpose(2, 0, 1)
    planes = np.empty((4, *view.shape[:2]), np.float32)
    planes[:3] = detail
    planes[:3] /= np.abs(planes[:3]) + HALF_DETAIL
    planes[3] = np.asarray(cv2.cvtColor(view, cv2.COLOR_RGB2GRAY), np.float32) / 255 - 0.5
    return planes
