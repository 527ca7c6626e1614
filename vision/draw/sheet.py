"""Smooth shapes on a transparent ground."""

from __future__ import annotations

from collections.abc import Iterable

from PIL import Image, ImageDraw

from gridglance.vision.draw.canvas import Box, Size, Stamp
from gridglance.vision.draw.typeface import DIGIT_HEIGHT, font
from gridglance.vision.reading import Point

Paint = tuple[int, ...]
"""RGB, or RGBA."""

OVERSAMPLING = 3
"""Pillow draws shapes with hard edges; drawing large and reducing smooths them."""


class Sheet:
    """Places are shares of its width and height, and lengths are shares of its shorter side."""

    def __init__(self, size: Size) -> None:
        self._width, self._height = (max(1, side) * OVERSAMPLING for side in size)
        self._unit = min(self._width, self._height)
        self._image = Image.new("RGBA", (self._width, self._height))
        self._pen = ImageDraw.Draw(self._image)

    def inset(self, length: float) -> Box:
        across, down = length * self._unit / self._width, length * self._unit / self._height
        return across, down, 1 - across, 1 - down

    def around(self, centre: Point, radius: float) -> Box:
        across, down, _, _ = self.inset(radius)
        return centre[0] - across, centre[1] - down, centre[0] + across, centre[1] + down

    def rectangle(
        self,
        box: Box,
        rounding: float,
        fill: Paint | None,
        edge: Paint | None = None,
        stroke: float = 0,
    ) -> None:
        radius = rounding * self._unit
        self._pen.rounded_rectangle(self._box(box), radius, fill, edge, self._length(stroke))

    def ellipse(
        self, box: Box, fill: Paint | None, edge: Paint | None = None, stroke: float = 0
    ) -> None:
        self._pen.ellipse(self._box(box), fill, edge, self._length(stroke))

    def line(self, points: Iterable[Point], paint: Paint, stroke: float) -> None:
        """With round ends and joints."""
        placed, width = self._points(points), self._length(stroke)
        self._pen.line(placed, paint, width)
        for point in placed:
            self._pen.circle(point, (width - 1) / 2, paint)

    def cross(self, box: Box, paint: Paint, stroke: float) -> None:
        left, top, right, bottom = box
        self.line([(left, top), (right, bottom)], paint, stroke)
        self.line([(left, bottom), (right, top)], paint, stroke)

    def polygon(self, points: Iterable[Point], fill: Paint) -> None:
        self._pen.polygon(self._points(points), fill)

    def text(self, centre: Point, text: str, paint: Paint, weight: str, height: float) -> None:
        """`height` is that of a digit."""
        tall = height * self._unit
        ((x, y),) = self._points([centre])
        self._pen.text((x, y + tall / 2), text, paint, font(weight, tall / DIGIT_HEIGHT), "ms")

    def picture(self, box: Box, picture: Image.Image) -> None:
        left, top, right, bottom = self._box(box)
        scale = min((right - left + 1) / picture.width, (bottom - top + 1) / picture.height)
        wide, high = (max(1, round(side * scale)) for side in picture.size)
        corner = (left + right + 1 - wide) // 2, (top + bottom + 1 - high) // 2
        self._image.alpha_composite(picture.resize((wide, high), Image.Resampling.BICUBIC), corner)

    def image(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLING)

    def stamp(self, at: tuple[int, int] = (0, 0)) -> Stamp:
        return Stamp(self.image(), at)

    def _points(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._width, y * self._height) for x, y in points]

    def _box(self, box: Box) -> tuple[int, int, int, int]:
        left, top = round(box[0] * self._width), round(box[1] * self._height)
        right, bottom = round(box[2] * self._width) - 1, round(box[3] * self._height) - 1
        return left, top, max(left, right), max(top, bottom)

    def _length(self, share: float) -> int:
        return max(1, round(share * self._unit))
