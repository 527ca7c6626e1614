"""Colours as the eye compares them."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats

# Linear sRGB -> XYZ over the D65 white, and the cube roots of that -> L, a and b.
TO_XYZ = (0.43395, 0.37622, 0.18983), (0.21267, 0.71516, 0.07217), (0.01776, 0.10948, 0.87276)
TO_LAB = (0, 116, 0), (500, -500, 0), (0, 200, -200)
LAB_SLOPES = np.array([(0.08, 0.38, 0.12), (0.28, -0.57, 0.41), (0.03, 0.19, -0.53)], np.float32)
"""What one level of red, green and blue adds to L, a and b, near middle grey."""


def lab(colours: Floats) -> Floats:
    """RGB as CIELAB, in which equal distances look about equally different.

    OpenCV's conversion first builds tables, which takes a tenth of a cold run.
    """
    shares = np.clip(colours, 0, 255) / 255
    light = np.where(shares > 0.04045, ((shares + 0.055) / 1.055) ** 2.4, shares / 12.92)
    xyz = light @ np.transpose(TO_XYZ)
    roots = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.asarray(roots @ np.transpose(TO_LAB) - (16, 0, 0), np.float32)


def magnitudes(changes: Floats) -> Floats:
    """The size of each change of colour, along the last axis. `np.linalg.norm` is slower."""
    return np.asarray(np.sqrt(np.einsum("...c,...c", changes, changes)))


def widest_channel(changes: Floats) -> Floats:
    """The largest change of red, green or blue. NumPy's own maximum is slow along three."""
    red, green, blue = np.moveaxis(np.abs(changes), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))
