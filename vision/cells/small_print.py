"""Reading the small digits of a cell, wherever they stand: pencil notes and cage sums."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.digits import recut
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
UNSURE = 0.15  # from both 0 and 1: a cell with such a probability is read again from other cuts
OTHER_CUTS = ((0.95, -0.02, -0.02), (1.04, 0.02, 0.015))  # zoom, x, y in cells
MOST_READ_AGAIN = 16  # cells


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


def small_print_of(cells: Cells, wanted: Sequence[int]) -> SmallPrint:
    """A row for each wanted cell. No cell is read twice."""
    known = cells.measure(_read_so_far)
    if new := [cell for cell in wanted if cell not in known]:
        known.update(zip(new, _read(cells.image, cells.grid.quads[new]), strict=True))
    return SmallPrint(*np.reshape([known[cell] for cell in wanted], (-1, 4, 10)).swapaxes(0, 1))


def _read_so_far(cells: Cells) -> dict[int, Floats]:
    return {}


def _read(image: Pixels, quads: Floats) -> Floats:
    """The first look at unsure cells is pooled with those of other cuts."""
    chances = _look(image, quads)
    unsureness = np.minimum(chances, 1 - chances)[:, 1:].max(axis=(1, 2))
    again = np.argsort(-unsureness)[: min(int((unsureness > UNSURE).sum()), MOST_READ_AGAIN)]
    if len(again):
        others = _look(image, np.concatenate([recut(quads[again], *cut) for cut in OTHER_CUTS]))
        others = others.reshape(len(OTHER_CUTS), len(again), *chances.shape[1:])
        chances[again] = (chances[again] + others.sum(axis=0)) / (len(OTHER_CUTS) + 1)
    return chances


def _look(image: Pixels, quads: Floats) -> Floats:
    """(cells, 4, 10), in the order of SmallPrint's fields."""
    maps = run("small-print", print_input(cut_cells(image, widened(quads), SIDE)))
    points = maps.reshape(*maps.shape[:2], -1)
    roles, digits = (softmax(part.swapaxes(1, 2)) for part in np.split(points, [len(ROLES)], 1))
    shares = [roles[..., role] for role in (NOTE, TENS, ONES)]
    return np.stack([(s[..., None] * digits).max(axis=1) for s in (*shares, sum(shares))], axis=1)
