"""Telling entries from givens by the shade of their cells, however few the givens are."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats

SAME_SHADE = 7  # RGB distance: above JPEG noise, and below the faintest shading
EMPTY_WEIGHT = 20  # most filled cells may be shaded, so the empty ones show the paper
FEWEST_SHADED = 2  # cells: one shaded cell may be the selection


def unshaded_entries(colours: Floats, filled: NDArray[np.bool_]) -> frozenset[int] | None:
    """None if the board does not shade its givens."""
    size, weights = math.isqrt(len(colours)), np.where(filled, 1, EMPTY_WEIGHT)
    # The board may be chequered, so each kind of square has a paper of its own.
    squares = np.add(*np.divmod(np.arange(size * size), size)) % 2
    support = (_alike(colours) & (squares[:, None] == squares)) @ weights
    papers = colours[[(support * (squares == kind)).argmax() for kind in (0, 1)]]
    change = colours - papers[squares]
    depths, alike = np.linalg.norm(change, axis=1), _alike(change)
    # A shade that is mostly added red marks a broken rule.
    is_alarm = change[:, 0] - change[:, 1:].max(axis=1) > np.maximum(depths / 2, SAME_SHADE)
    # A highlighted row falls on empty cells too.
    shaded = (
        filled
        & (depths >= SAME_SHADE)
        & (alike[:, ~filled].sum(axis=1) < FEWEST_SHADED)
        & ~is_alarm
    )
    copies = (alike & shaded).sum(axis=1) * shaded
    if copies.max() < FEWEST_SHADED:
        return None
    is_plain = depths < depths[copies.argmax()] / 2
    return frozenset(np.flatnonzero(filled & (is_plain | is_alarm)).tolist())


def _alike(colours: Floats) -> NDArray[np.bool_]:
    return np.asarray(np.linalg.norm(colours[:, None] - colours, axis=2) < SAME_SHADE)
