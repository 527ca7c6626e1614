"""What a board's heavy lines say about its boxes."""

from __future__ import annotations

import numpy as np

from gridglance.solver.families.sudoku import sudoku_rules
from gridglance.solver.model.rules import Rules
from gridglance.vision.image.grid import Floats

# On a jigsaw board, at least this share of the heavy lines runs off the regular boxes,
STRAY_SHARE = 0.15
# and at least this share of the regular boxes' lines is plainly missing.
MISSING_SHARE = 0.12
SEEN, UNSEEN = 0.7, 0.3  # probabilities of a heavy line


def _box_lines(rules: Rules) -> Floats:
    """Laid out as `Sighting.walls`."""
    assert rules.box
    lines = np.arange(1, rules.size)
    between = np.array([lines % step == 0 for step in rules.box[::-1]], np.float32)
    return np.repeat(between[:, None], rules.size, axis=1)


def box_agreement(walls: Floats, rules: Rules) -> float:
    """From -1 to 1: how much heavier the lines are where these rules have boxes than elsewhere."""
    expected = _box_lines(rules) > 0
    return float(walls[expected].mean() - walls[~expected].mean())


def box_choices(walls: Floats) -> list[Rules]:
    """Sudoku rules with the boxes either way round, the better fit first."""
    usual = sudoku_rules(walls.shape[1])
    assert usual.box
    high, wide = usual.box
    choices = [usual] if high == wide else [usual, sudoku_rules(usual.size, (wide, high))]
    return sorted(choices, key=lambda rules: -box_agreement(walls, rules))


def is_jigsaw(walls: Floats, rules: Rules) -> bool:
    expected = _box_lines(rules) > 0
    stray, missing = (walls[~expected] > SEEN).sum(), (walls[expected] < UNSEEN).sum()
    return bool(stray > STRAY_SHARE * expected.sum() and missing > MISSING_SHARE * expected.sum())
