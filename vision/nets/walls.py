"""What the wall network takes and gives, for a whole straightened board."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.nets.preprocess import Ink, softened

SIDE = 32  # input pixels across a cell
STRANGE = ("lines", "arrows", "dots", "inequalities", "kakuro", "operators")
CAGE_LINES, BORDERS, SUM, CAGED, NOTES, FIRST_STRANGE = slice(0, 2), slice(2, 4), 4, 5, 6, 7
OUTPUTS = FIRST_STRANGE + len(STRANGE)
KNEE = 3  # grey levels; fainter ink is mostly noise


def wall_input(ink: Ink) -> Floats:
    """(3, height, width) of the straightened board: ink, hue, and steps in the ground's colour."""
    depth, hue, grounds = ink
    size, third = round(len(grounds) ** 0.5), SIDE // 3
    planes = np.zeros((3, size, SIDE, size, SIDE), np.float32)
    for plane, levels in zip(planes, (depth, hue), strict=False):
        plane[:] = softened(levels, KNEE).reshape(size, size, SIDE, SIDE).transpose(0, 2, 1, 3)
    table = grounds.reshape(size, size, 3) * np.array([1, 2, 2], np.float32)
    # Each step is written on both sides of the middle of its edge.
    for steps, colours in (
        (planes[2], table),
        (planes[2].transpose(2, 3, 0, 1), table.transpose(1, 0, 2)),
    ):
        step = 1.5 * softened(np.linalg.norm(np.diff(colours, axis=1), axis=2), KNEE)
        steps[:, third:-third, :-1, -third:] = step[:, None, :, None]
        steps[:, third:-third, 1:, :third] = step[:, None, :, None]
    return planes.reshape(3, size * SIDE, size * SIDE)
