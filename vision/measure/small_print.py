"""Reading the small digits of a cell, wherever they stand: pencil notes and cage sums."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.digits import recut
from gridglance.vision.measure.ink import ink_of, softened
from gridglance.vision.nets.runner import run, softmax

SIDE = 72  # input pixels across a cut
STRIDE = 4  # input pixels for each point of the network's maps
REACH = 1.125  # cells across a cut: small print touches the lines, and the grid may be a little off
ROLES = ("none", "note", "tens", "ones", "operator")
NOTE, TENS, ONES, OPERATOR = range(1, 5)
ANY_DIGIT = NOTE, TENS, ONES
KEPT_POINTS = 48  # of a cut's maps: a few for each of nine notes and a sum
NOISE_FLOOR = 24  # grey levels added to a cell's contrast, so that a blank one is not blown up
UNSURE = 0.15  # from both 0 and 1: a cell with such a probability is read again from other cuts
OTHER_CUTS = ((0.95, -0.02, -0.02), (1.04, 0.02, 0.015))  # zoom, x, y in cells
MOST_READ_AGAIN = 16  # cells


@dataclass(frozen=True, eq=False)
class SmallPrint:
    """The points of cells that are likeliest to be a small digit: (cells, looks, points, n)."""

    places: Floats
    """x and y, as shares of the cell."""
    roles: Floats
    digits: Floats
    """The probability of 0 to 9, if it is a digit."""

    @classmethod
    def of(cls, points: Floats) -> SmallPrint:
        return cls(*np.split(points, [2, 2 + len(ROLES)], axis=-1))

    def chances(self, *roles: int) -> Floats:
        """(cells, 10): the probability that each digit is somewhere in one of these roles."""
        shares = self.roles[..., roles].sum(axis=-1, keepdims=True)
        return np.asarray((shares * self.digits).max(axis=2).mean(axis=1))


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
    """A row for each wanted cell, of which there is at least one. No cell is read twice."""
    known = cells.measure(_read_so_far)
    if new := [cell for cell in wanted if cell not in known]:
        known.update(zip(new, _read(cells.image, cells.grid.quads[new]), strict=True))
    return SmallPrint.of(np.stack([known[cell] for cell in wanted]))


def _read_so_far(cells: Cells) -> dict[int, Floats]:
    return {}


def _read(image: Pixels, quads: Floats) -> Floats:
    """Unsure cells get other looks too; for the rest, the first stands for them all."""
    looks = np.repeat(_look(image, quads, 1, 0, 0)[:, None], 1 + len(OTHER_CUTS), axis=1)
    chances = SmallPrint.of(looks[:, :1]).chances(*ANY_DIGIT)
    unsureness = np.minimum(chances, 1 - chances).max(axis=1)
    again = np.argsort(-unsureness)[: min(int((unsureness > UNSURE).sum()), MOST_READ_AGAIN)]
    for number, cut in enumerate(OTHER_CUTS if len(again) else (), 1):
        looks[again, number] = _look(image, quads[again], *cut)
    return looks


def _look(image: Pixels, quads: Floats, zoom: float, x: float, y: float) -> Floats:
    """(cells, KEPT_POINTS, n), with SmallPrint's fields side by side."""
    cuts = cut_cells(image, widened(recut(quads, zoom, x, y)), SIDE)
    maps = run("small-print", print_input(cuts))
    points = maps.reshape(*maps.shape[:2], -1).swapaxes(1, 2)
    blankness = points[..., 0] - points[..., 1 : len(ROLES)].max(axis=2)
    kept = np.argpartition(blankness, KEPT_POINTS)[:, :KEPT_POINTS]
    roles, digits = np.split(np.take_along_axis(points, kept[..., None], 1), [len(ROLES)], 2)
    within_cut = (np.stack(np.divmod(kept, maps.shape[3])[::-1], axis=2) + 0.5) * STRIDE / SIDE
    places = (within_cut - 0.5) * REACH * zoom + (0.5 + x, 0.5 + y)
    return np.concatenate([places, softmax(roles), softmax(digits)], axis=2)
