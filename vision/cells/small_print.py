"""Reading the small digits of a cell, wherever they stand: pencil notes and cage sums."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gridglance.vision.cells.ink import ink_of, softened
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.networks import run, softmax
from gridglance.vision.image.sampling import cut_cells

SIDE = 72  # input pixels across a cut
STRIDE = 4  # input pixels for each point of the network's maps
REACH = 1.125  # cells across a cut: small print touches the lines, and the grid may be a little off
ROLES = ("none", "note", "tens", "ones", "operator")
NOTE, TENS, ONES, OPERATOR = range(1, 5)
NOISE_FLOOR = 24  # grey levels added to a cell's contrast, so that a blank one is not blown up


@dataclass(frozen=True, eq=False)
class SmallPrint:
    """For each cut, the probability of each digit 0 to 9 in each role: (cuts, 10)."""

    notes: Floats
    tens: Floats
    ones: Floats
    anywhere: Floats
    """In whatever role: where there can be no sum, a digit that looks like one is a note."""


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


def read_small_print(image: Pixels, quads: Floats) -> SmallPrint:
    maps = run("small-print", print_input(cut_cells(image, widened(quads), SIDE)))
    points = maps.reshape(*maps.shape[:2], -1).transpose(0, 2, 1)
    roles, digits = softmax(points[..., : len(ROLES)]), softmax(points[..., len(ROLES) :])
    shares = [roles[..., role] for role in (NOTE, TENS, ONES)]
    return SmallPrint(*((s[..., None] * digits).max(axis=1) for s in (*shares, sum(shares))))
