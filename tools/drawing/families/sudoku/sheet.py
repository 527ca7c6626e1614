"""A board while it is being painted, and the record of what was put on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Colour, Point
from tools.drawing.assets import digit_extent, glyph
from tools.drawing.canvas import Box, Canvas
from tools.drawing.lattice import Lattice
from tools.drawing.rng import Rng, brightness, mix

FINENESS = 2  # stencil pixels for each of the canvas
SUBPIXEL_BITS = 3


class Printed(NamedTuple):
    """One small character, with its place and height in cells."""

    cell: int
    character: str
    role: str
    """note, tens or ones (of a sum), or operator."""
    centre: Point
    height: float


@dataclass
class Sheet:
    canvas: Canvas
    rng: Rng
    lattice: Lattice
    backs: list[Colour]
    """The colour behind each cell's symbol."""
    printed: list[Printed] = field(default_factory=list)
    strange: dict[str, set[int]] = field(default_factory=dict)
    """For each kind of marking of other rules, the cells that it touches."""

    @property
    def size(self) -> int:
        return self.lattice.size

    @property
    def unit(self) -> float:
        return min(self.lattice.width, self.lattice.height)

    def tint(self, cell: int, colour: Colour, share: float, box: Box | None = None) -> None:
        """Shift a cell's ground towards a colour, leaving its lines and texture."""
        area = (box or self.lattice.cell(cell)).pixels()
        before, after = self.backs[cell], mix(self.backs[cell], colour, share)
        patch = np.asarray(self.canvas.image.crop(area), np.float32)
        if brightness(before) > 110:
            patch = patch * (np.add(after, 20) / np.add(before, 20)).astype(np.float32)
        else:
            patch = patch + np.subtract(after, before, dtype=np.float32)
        self.canvas.image.paste(Image.fromarray(patch.clip(0, 255).astype(np.uint8)), area[:2])
        self.backs[cell] = after

    def advance(self, character: str, font: Path, height: float) -> float:
        """A character's width, as a share of the cell's."""
        pixels = glyph(font, character).shape[1] / digit_extent(font)[1] * height
        return pixels * self.lattice.height / self.lattice.width

    def write(self, item: Printed, font: Path, ink: Colour, stretch: float = 1) -> None:
        box = self.lattice.cell(item.cell)
        height = item.height * box.height
        self.canvas.text(item.character, box.at(*item.centre), height, font, ink, stretch)
        self.printed.append(item)


class Stencil:
    """Smooth lines and shapes of one colour, gathered and then printed at once."""

    def __init__(self, area: Box) -> None:
        self.left, self.top, right, bottom = area.pixels()
        shape = (bottom - self.top) * FINENESS, (right - self.left) * FINENESS
        self.mask: Pixels = np.zeros(shape, np.uint8)

    def _fine(self, points: Sequence[Point]) -> np.ndarray:
        return (np.array(points) - (self.left, self.top)) * FINENESS

    def _fixed(self, points: Sequence[Point]) -> np.ndarray:
        return ((self._fine(points) - 0.5) * 2**SUBPIXEL_BITS).round().astype(np.int32)

    def path(self, points: Sequence[Point], width: float) -> None:
        stroke = max(round(width * FINENESS) - 1, 1)
        cv2.polylines(
            self.mask, [self._fixed(points)], False, 255, stroke, cv2.LINE_AA, SUBPIXEL_BITS
        )

    def disc(self, centre: Point, radius: float, level: int = 255) -> None:
        fine = max(round(radius * FINENESS * 2**SUBPIXEL_BITS), 1)
        x, y = self._fixed([centre])[0].tolist()
        cv2.circle(self.mask, (x, y), fine, level, -1, cv2.LINE_AA, SUBPIXEL_BITS)

    def bar(self, box: Box, dash: float = 0, duty: float = 1, phase: float = 0) -> None:
        """An upright or level stroke; `dash` is the period of its dashes, `duty` the part inked."""
        left, top = (max(round(v), 0) for v in self._fine([box.at(0, 0)])[0])
        width, height = (max(round(length * FINENESS), 1) for length in box[2:])
        part = self.mask[top : top + height, left : left + width]
        along = part if width > height else part.T
        steps = np.arange(along.shape[1]) / FINENESS + phase
        along[:, steps % dash < dash * duty if dash else slice(None)] = 255

    def clear(self, box: Box) -> None:
        corners = self._fine([box.at(0, 0), box.at(1, 1)]).round().clip(0).astype(int)
        (left, top), (right, bottom) = corners
        self.mask[top:bottom, left:right] = 0

    def print_on(self, canvas: Canvas, colour: Colour, opacity: float = 1) -> None:
        mask = cv2.resize(
            self.mask, None, fx=1 / FINENESS, fy=1 / FINENESS, interpolation=cv2.INTER_AREA
        )
        mask = cv2.convertScaleAbs(mask, alpha=opacity)
        canvas.image.paste(colour, (self.left, self.top), Image.fromarray(mask))
