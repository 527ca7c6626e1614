"""Which way round a board's boxes lie, by the heavy lines and the gaps that the finder saw."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.families.sudoku import FAMILY
from gridglance.vision.image.grid import Floats

BOXES_SEEN = 0.3  # the lead in agreement from which the lines alone say how boxes lie
# On a jigsaw board, at least this share of the heavy lines runs off the regular boxes,
STRAY_SHARE = 0.15
# and at least this share of the regular boxes' lines is plainly missing.
MISSING_SHARE = 0.12
SEEN, UNSEEN = 0.7, 0.3  # probabilities of a heavy line


def box_choices(walls: Floats) -> list[tuple[int, int]]:
    """The likeliest first. `walls` are a candidate's."""
    agreements = {box: _agreement(walls, box) for box in FAMILY.boxes.get(walls.shape[1], ())}
    boxes = sorted(agreements, key=lambda box: -agreements[box])
    return [box for box in boxes if agreements[boxes[0]] - agreements[box] < BOXES_SEEN]


def is_irregular(walls: Floats) -> bool:
    expected = _box_lines(walls.shape[1], box_choices(walls)[0])
    stray, missing = (walls[~expected] > SEEN).sum(), (walls[expected] < UNSEEN).sum()
    return bool(stray > STRAY_SHARE * expected.sum() and missing > MISSING_SHARE * expected.sum())


def _agreement(walls: Floats, box: tuple[int, int]) -> float:
    """From -1 to 1: how much heavier the lines are round such boxes than elsewhere."""
    expected = _box_lines(walls.shape[1], box)
    return float(walls[expected].mean() - walls[~expected].mean())


def _box_lines(size: int, box: tuple[int, int]) -> NDArray[np.bool_]:
    between = np.array([np.arange(1, size) % step == 0 for step in box[::-1]])
    return np.repeat(between[:, None], size, axis=1)
