"""Marks on a cell. They keep to its edge and corners, so its symbol can still be read.

Each kind differs in shape as well as in colour, for players who cannot tell the colours apart.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from gridglance.vision.draw.canvas import Stamp
from gridglance.vision.draw.colours import ADDED, CHARCOAL, DOUBT, EVIDENCE, HINT, WHITE, WRONG
from gridglance.vision.draw.symbols import Size
from gridglance.vision.draw.typeface import font
from gridglance.vision.reading import Colour

Mark = Literal["added", "corrected", "wrong", "suspect", "doubtful", "target", "evidence"]
Icon = Literal["cross", "pencil", "tick", "?", "!", "i"]
Sides = tuple[bool, bool, bool, bool]
"""Top, right, bottom, left."""

OVERSAMPLING = 3
"""Pillow draws shapes with hard edges; drawing large and reducing smooths them."""

# Shares of the cell's shorter side.
INSET = 0.035
STROKE = 0.05
ROUNDING = 0.14
BADGE_RADIUS = 0.135
DOT_RADIUS = 0.085

WASH = 46
"""Opacity of 255, light enough to read through."""


@lru_cache(maxsize=32)
def mark_stamp(mark: Mark, size: Size) -> Stamp:
    sheet = _Sheet(size)
    match mark:
        case "added":
            sheet.dot(ADDED)
        case "corrected":
            sheet.frame(WRONG)
            sheet.badge("pencil", WRONG)
        case "wrong":
            sheet.frame(WRONG, fill=(*WRONG, WASH))
            sheet.badge("cross", WRONG)
        case "suspect":
            sheet.frame(DOUBT, fill=(*DOUBT, WASH))
            sheet.badge("!", DOUBT)
        case "doubtful":
            sheet.ring(DOUBT)
            sheet.badge("?", DOUBT)
        case "target":
            sheet.frame(HINT, fill=(*HINT, WASH), stroke=1.5 * STROKE)
        case "evidence":
            sheet.ring(EVIDENCE)
    return sheet.stamp()


@lru_cache(maxsize=32)
def region_stamp(outer: Sides, size: Size) -> Stamp:
    """One cell of a highlighted region, with a line along those sides that bound the region."""
    layer = Image.new("RGBA", size, (*HINT, WASH))
    width, height = size
    line = max(1, round(0.8 * STROKE * min(size)))
    edges = (
        (0, 0, width, line),
        (width - line, 0, width, height),
        (0, height - line, width, height),
        (0, 0, line, height),
    )
    for edge, is_outer in zip(edges, outer, strict=True):
        if is_outer:
            layer.paste((*HINT, 255), edge)
    return Stamp(layer)


def plate_stamp(colour: Colour, size: Size) -> Stamp:
    """A blank tile that hides a picture."""
    sheet = _Sheet(size)
    sheet.frame(colour, fill=(*colour, 255))
    return sheet.stamp()


def icon_disc(icon: Icon, colour: Colour, diameter: int) -> Image.Image:
    """A round badge, RGBA."""
    unit = max(64, 2 * diameter)
    disc = Image.new("RGBA", (unit, unit))
    pen = ImageDraw.Draw(disc)
    ink = CHARCOAL if colour == DOUBT else WHITE
    pen.ellipse((0, 0, unit - 1, unit - 1), colour)

    def stroke(*points: tuple[float, float], width: float = 0.13) -> None:
        scaled = [(x * unit, y * unit) for x, y in points]
        pen.line(scaled, ink, round(width * unit), joint="curve")
        for end in (scaled[0], scaled[-1]):
            pen.circle(end, width * unit / 2 - 0.5, ink)

    if icon == "cross":
        stroke((0.33, 0.33), (0.67, 0.67))
        stroke((0.33, 0.67), (0.67, 0.33))
    elif icon == "tick":
        stroke((0.28, 0.52), (0.44, 0.68), (0.72, 0.36))
    elif icon == "pencil":
        body = ((0.25, 0.75), (0.29, 0.55), (0.54, 0.3), (0.7, 0.46), (0.45, 0.71))
        cap = ((0.59, 0.25), (0.66, 0.18), (0.82, 0.34), (0.75, 0.41))
        for outline in (body, cap):
            pen.polygon([(x * unit, y * unit) for x, y in outline], ink)
    else:
        pen.text((unit / 2, unit / 2), icon, ink, font("bold", 0.76 * unit), anchor="mm")
    return disc.resize((diameter, diameter), Image.Resampling.LANCZOS)


class _Sheet:
    """One cell, oversampled."""

    def __init__(self, size: Size) -> None:
        self._width, self._height = (side * OVERSAMPLING for side in size)
        self._unit = min(self._width, self._height)
        self._image = Image.new("RGBA", (self._width, self._height))
        self._pen = ImageDraw.Draw(self._image)

    def frame(
        self, colour: Colour, fill: tuple[int, ...] | None = None, stroke: float = STROKE
    ) -> None:
        radius = ROUNDING * self._unit
        self._pen.rounded_rectangle(self._box(INSET), radius, fill, colour, self._line(stroke))

    def ring(self, colour: Colour) -> None:
        # The darker edge keeps the ring visible on a tile of its own colour.
        edge = (*(level // 2 for level in colour), 110)
        self._pen.ellipse(self._box(INSET - 0.012), None, edge, self._line(STROKE + 0.024))
        self._pen.ellipse(self._box(INSET), None, colour, self._line(STROKE))

    def badge(self, icon: Icon, colour: Colour) -> None:
        radius = round(BADGE_RADIUS * self._unit)
        x, y = self._width - radius - self._line(0.015), radius + self._line(0.015)
        self._image.alpha_composite(icon_disc(icon, colour, 2 * radius), (x - radius, y - radius))

    def dot(self, colour: Colour) -> None:
        radius = DOT_RADIUS * self._unit
        offset = radius + 1.5 * INSET * self._unit
        centre = (self._width - offset, self._height - offset)
        self._pen.circle(centre, radius, colour, WHITE, self._line(0.025))

    def stamp(self) -> Stamp:
        return Stamp(self._image.reduce(OVERSAMPLING))

    def _box(self, inset: float) -> tuple[int, int, int, int]:
        margin = round(inset * self._unit)
        return margin, margin, self._width - 1 - margin, self._height - 1 - margin

    def _line(self, share: float) -> int:
        return max(1, round(share * self._unit))
