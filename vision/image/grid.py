"""Where a board's cells lie in an image."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Pixels = NDArray[np.uint8]
"""An image, (height, width, 3) in RGB order unless stated otherwise."""

Floats = NDArray[np.floating[Any]]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


@dataclass(frozen=True, eq=False)
class Grid:
    """A square lattice of cells, which may be tilted, curved or split by gaps.

    `quads` is (size * size, 4, 2): for each cell, row by row, its x, y corners clockwise from
    the top left as the symbols stand. Pixel (0, 0) covers the square from 0, 0 to 1, 1.
    """

    quads: Floats

    @classmethod
    def from_corners(cls, corners: ArrayLike, size: int) -> Grid:
        """Divide a quadrilateral, clockwise from its top left, evenly in perspective."""
        to_image = cv2.getPerspectiveTransform(UNIT_SQUARE * size, np.asarray(corners, np.float32))
        rows, columns = np.divmod(np.arange(size * size), size)
        origins = np.stack([columns, rows], axis=1).astype(np.float32)
        quads = cv2.perspectiveTransform(origins[:, None] + UNIT_SQUARE, to_image)
        return cls(quads.astype(np.float32))

    @property
    def size(self) -> int:
        return round(float(len(self.quads) ** 0.5))

    @property
    def corners(self) -> Floats:
        """The board's own four corners, (4, 2), in the order of a cell's."""
        last = self.size - 1
        return self.quads[[0, last, -1, last * self.size], [0, 1, 2, 3]]

    @cached_property
    def cell_size(self) -> tuple[float, float]:
        """A typical cell's width and height in pixels."""
        width = np.linalg.norm(self.quads[:, 1] - self.quads[:, 0], axis=1)
        height = np.linalg.norm(self.quads[:, 3] - self.quads[:, 0], axis=1)
        return float(np.median(width)), float(np.median(height))

    @property
    def area(self) -> float:
        return float(cv2.contourArea(self.corners))

    def turned(self, quarters: int) -> Grid:
        """The same cells, for symbols that lie `quarters` quarter turns clockwise."""
        table = np.rot90(self.quads.reshape(self.size, self.size, 4, 2), quarters)
        return Grid(np.roll(table, -quarters, axis=2).reshape(-1, 4, 2))
