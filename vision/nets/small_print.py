"""What the small-print network takes and gives, for one enlarged cell."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.nets.preprocess import ink_of, softened

SIDE = 72  # input pixels across a cut
STRIDE = 4  # input pixels for each point of the network's maps
REACH = 1.125  # cells across a cut: small print touches the lines, and the grid may be a little off
ROLES = ("none", "note", "tens", "ones", "operator")
NOTE, TENS, ONES, OPERATOR = range(1, 5)
NOISE_FLOOR = 24  # grey levels added to a cell's contrast, so that a blank one is not blown up


def widened(quads: Floats, zoom: float | Floats = 1) -> Floats:
    centres = quads.mean(axis=1, keepdims=True)
    return np.asarray(centres + (quads - centres) * REACH * zoom, np.float32)


def print_input(cuts: Pixels) -> Floats:
    """(cuts, 3, side, side): the ink, the same with faint strokes raised, and its hue."""
    depth, hue, _ = ink_of(cuts)
    rim = SIDE // 8
    inner = np.abs(depth[:, rim:-rim, rim:-rim]) + hue[:, rim:-rim, rim:-rim] / 2
    scale = (3 / (inner.max(axis=(1, 2)) + NOISE_FLOOR))[:, None, None]
    planes = (depth * scale).clip(-4, 4), softened(depth, 8), (hue * scale).clip(max=4)
    return np.stack(planes, axis=1)
