"""The true geometry of a drawn board."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import UNIT_SQUARE, Floats
from tools.drawing.canvas import Box
from tools.drawing.look import Surface
from tools.drawing.position import Position


@dataclass(frozen=True, eq=False)
class Lattice:
    lefts: Floats
    tops: Floats
    width: float
    height: float
    regions: NDArray[np.int_]
    """(size, size): the regions that a viewer can tell apart, and -1 where no cell is drawn."""

    @classmethod
    def lay_out(cls, position: Position, surface: Surface, height: float) -> Lattice:
        """With the top left corner at the origin."""
        size, width = position.size, height * surface.aspect
        high, wide = position.box or (size, size)
        steps, gap = np.arange(size), surface.box_gap * height
        regions = np.array(position.regions)
        regions[list(position.absent)] = -1
        lefts = steps * width + steps // wide * gap * surface.gap_aspect
        tops = steps * height + steps // high * gap
        return cls(lefts, tops, width, height, regions.reshape(size, size))

    @property
    def size(self) -> int:
        return len(self.lefts)

    @property
    def box(self) -> Box:
        left, top = float(self.lefts[0]), float(self.tops[0])
        return Box(left, top, self.lefts[-1] + self.width - left, self.tops[-1] + self.height - top)

    def cell(self, cell: int) -> Box:
        row, column = divmod(cell, self.size)
        return Box(float(self.lefts[column]), float(self.tops[row]), self.width, self.height)

    def quads(self) -> Floats:
        origins = np.stack(np.meshgrid(self.lefts, self.tops), axis=-1).reshape(-1, 1, 2)
        return (origins + UNIT_SQUARE * (self.width, self.height)).astype(np.float32)

    def placed(self, x: float, y: float, scale: float = 1) -> Lattice:
        return replace(
            self,
            lefts=self.lefts * scale + x,
            tops=self.tops * scale + y,
            width=self.width * scale,
            height=self.height * scale,
        )

    def coordinates(self, points: Floats) -> tuple[Floats, Floats]:
        """Column and row, in cells, of page points (..., 2); a cell's centre ends in .5."""
        far = 1000
        steps = np.r_[-far, np.arange(self.size), self.size - 1 + far] + 0.5

        def along(values: Floats, starts: Floats, pitch: float) -> Floats:
            centres = np.r_[starts[0] - far * pitch, starts, starts[-1] + far * pitch] + pitch / 2
            return np.interp(values, centres, steps).astype(np.float32)

        columns = along(points[..., 0], self.lefts, self.width)
        return columns, along(points[..., 1], self.tops, self.height)
