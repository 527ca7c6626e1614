"""Reading the small digits of a cell, wherever they stand: pencil notes and cage sums."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.digits import recut
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.nets.runner import calibrated, run, softmax
from gridglance.vision.nets.small_print import (
    NOTE,
    ONES,
    REACH,
    ROLES,
    SIDE,
    STRIDE,
    TENS,
    print_input,
    widened,
)

ANY_DIGIT = NOTE, TENS, ONES
KEPT_POINTS = 48  # of a cut's maps: a few for each of nine notes and a sum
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


def small_print_of(cells: Measurements, wanted: Sequence[int]) -> SmallPrint:
    """A row for each wanted cell, of which there is at least one. No cell is read twice."""
    known = cells.measure(_read_so_far)
    if new := [cell for cell in wanted if cell not in known]:
        known.update(zip(new, _read(cells.image, cells.grid.quads[new]), strict=True))
    return SmallPrint.of(np.stack([known[cell] for cell in wanted]))


def _read_so_far(cells: Measurements) -> dict[int, Floats]:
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
    maps = calibrated("small-print", run("small-print", print_input(cuts)))
    points = maps.reshape(*maps.shape[:2], -1).swapaxes(1, 2)
    blankness = points[..., 0] - points[..., 1 : len(ROLES)].max(axis=2)
    kept = np.argpartition(blankness, KEPT_POINTS)[:, :KEPT_POINTS]
    roles, digits = np.split(np.take_along_axis(points, kept[..., None], 1), [len(ROLES)], 2)
    within_cut = (np.stack(np.divmod(kept, maps.shape[3])[::-1], axis=2) + 0.5) * STRIDE / SIDE
    places = (within_cut - 0.5) * REACH * zoom + (0.5 + x, 0.5 + y)
    return np.concatenate([places, softmax(roles), softmax(digits)], axis=2)
