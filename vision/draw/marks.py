"""Marks on a cell. They keep to its edge and corners, so its symbol can still be read.

Each kind differs in shape as well as in colour, for players who cannot tell the colours apart.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from PIL import Image

from gridglance.vision.draw.canvas import Size, Stamp
from gridglance.vision.draw.colours import ADDED, CHARCOAL, DOUBT, EVIDENCE, HINT, WHITE, WRONG
from gridglance.vision.draw.neighbours import Sides
from gridglance.vision.draw.sheet import Paint, Sheet
from gridglance.vision.reading import Colour

Mark = Literal[
    "added", "corrected", "wrong", "lost", "suspect", "doubtful", "target", "evidence", "pattern"
]
Icon = Literal["cross", "pencil", "tick", "arrow", "?", "!", "i"]

# Shares of the cell's shorter side.
INSET = 0.035
STROKE = 0.05
ROUNDING = 0.14
BADGE_RADIUS = 0.135
DOT_RADIUS = 0.085
HUGGING_INSET = 0.012
"""For the marks of cells with notes, which leave free only the very edge."""

WASH = 46
"""Opacity of 255, light enough to read through."""
DASHES = ((0.03, 0.2), (0.41, 0.59), (0.8, 0.97))
"""Where each starts and ends along a side."""


@lru_cache(maxsize=32)
def mark_stamp(mark: Mark, size: Size) -> Stamp:
    sheet = Sheet(size)
    paint_mark(sheet, mark)
    return sheet.stamp()


def paint_mark(sheet: Sheet, mark: Mark, boldness: float = 1) -> None:
    stroke = boldness * STROKE
    match mark:
        case "added":
            _, _, right, bottom = sheet.inset(DOT_RADIUS + 1.5 * INSET)
            sheet.ellipse(sheet.around((right, bottom), DOT_RADIUS), ADDED, WHITE, 0.025)
        case "corrected":
            _frame(sheet, WRONG, None, stroke)
            _badge(sheet, "pencil", WRONG, boldness)
        case "wrong":
            _frame(sheet, WRONG, (*WRONG, WASH), stroke)
            _badge(sheet, "cross", WRONG, boldness)
        case "lost":
            sheet.rectangle(sheet.inset(HUGGING_INSET), 0, (*WRONG, WASH // 2))
            left, top, right, bottom = sheet.inset(HUGGING_INSET + stroke / 2)
            for start, end in DASHES:
                for x, y in ((left, top), (right, bottom)):
                    sheet.line([(start, y), (end, y)], WRONG, stroke)
                    sheet.line([(x, start), (x, end)], WRONG, stroke)
        case "suspect":
            _frame(sheet, DOUBT, (*DOUBT, WASH), stroke)
            _badge(sheet, "!", DOUBT, boldness)
        case "doubtful":
            _ring(sheet, DOUBT, stroke)
            _badge(sheet, "?", DOUBT, boldness)
        case "target":
            sheet.rectangle(sheet.inset(HUGGING_INSET), ROUNDING, None, HINT, 1.5 * stroke)
        case "evidence":
            _ring(sheet, EVIDENCE, stroke)
        case "pattern":
            sheet.rectangle(sheet.inset(HUGGING_INSET), ROUNDING / 2, None, EVIDENCE, stroke)


@lru_cache(maxsize=4)
def wash_stamp(paint: Paint, size: Size) -> Stamp:
    return Stamp(Image.new("RGBA", size, paint))


@lru_cache(maxsize=32)
def border_stamp(outer: Sides, size: Size) -> Stamp:
    """The line along those sides of a cell that bound a highlighted region."""
    layer = Image.new("RGBA", size)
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


@lru_cache(maxsize=32)
def plate_stamp(colour: Colour, size: Size, edge: Paint | None = None) -> Stamp:
    """A blank tile that hides what the cell shows."""
    sheet = Sheet(size)
    sheet.rectangle(sheet.inset(INSET), ROUNDING, colour, edge, STROKE / 3)
    return sheet.stamp()


def icon_disc(icon: Icon, colour: Colour, diameter: int) -> Image.Image:
    """A round badge, RGBA."""
    sheet = Sheet((diameter, diameter))
    ink = CHARCOAL if colour == DOUBT else WHITE
    sheet.ellipse(sheet.inset(0), colour)
    if icon == "cross":
        sheet.cross(sheet.inset(0.33), ink, 0.13)
    elif icon == "tick":
        sheet.line([(0.28, 0.52), (0.44, 0.68), (0.72, 0.36)], ink, 0.13)
    elif icon == "arrow":
        sheet.line([(0.27, 0.5), (0.72, 0.5)], ink, 0.12)
        sheet.line([(0.53, 0.3), (0.73, 0.5), (0.53, 0.7)], ink, 0.12)
    elif icon == "pencil":
        sheet.polygon([(0.25, 0.75), (0.29, 0.55), (0.54, 0.3), (0.7, 0.46), (0.45, 0.71)], ink)
        sheet.polygon([(0.59, 0.25), (0.66, 0.18), (0.82, 0.34), (0.75, 0.41)], ink)
    else:
        sheet.text((0.5, 0.5), icon, ink, "bold", 0.55)
    return sheet.image()


def _frame(sheet: Sheet, colour: Colour, fill: Paint | None, stroke: float) -> None:
    sheet.rectangle(sheet.inset(INSET), ROUNDING, fill, colour, stroke)


def _ring(sheet: Sheet, colour: Colour, stroke: float) -> None:
    # The darker edge keeps the ring visible on a tile of its own colour.
    edge = (*(level // 2 for level in colour), 110)
    sheet.ellipse(sheet.inset(INSET - 0.012), None, edge, stroke + 0.024)
    sheet.ellipse(sheet.inset(INSET), None, colour, stroke)


def _badge(sheet: Sheet, icon: Icon, colour: Colour, boldness: float) -> None:
    radius = boldness * BADGE_RADIUS
    _, top, right, _ = sheet.inset(radius + 0.015)
    sheet.picture(sheet.around((right, top), radius), icon_disc(icon, colour, 64))
