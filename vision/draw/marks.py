"""Marks on a cell. They keep to its edge and corners, so its symbol can still be read.

Each kind differs in shape as well as in colour, for players who cannot tell the colours apart.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from PIL import Image

from gridglance.vision.draw.canvas import Size, Stamp
from gridglance.vision.draw.colours import (
    ADDED,
    CHARCOAL,
    DOUBT,
    EVIDENCE,
    GREY,
    HINT,
    WHITE,
    WRONG,
)
from gridglance.vision.draw.sheet import Paint, Sheet
from gridglance.vision.reading import Colour

Mark = Literal[
    "added",
    "example",
    "corrected",
    "wrong",
    "lost",
    "suspect",
    "take back",
    "doubtful",
    "target",
    "evidence",
    "pattern",
]

# Shares of the cell's shorter side.
INSET = 0.035
STROKE = 0.05
ROUNDING = 0.14
BADGE_RADIUS = 0.135
CASING = 0.02
"""On both sides of a line, so that it shows on a cell of its own colour."""
EDGE = INSET - CASING
"""For the marks of cells with notes, which leave free only the very edge."""

WASH = 46
"""Opacity of 255, light enough to read through."""
DASHES = ((0.03, 0.2), (0.41, 0.59), (0.8, 0.97))
"""Where each starts and ends along a side."""


@lru_cache(maxsize=32)
def mark_stamp(mark: Mark, size: Size) -> Stamp:
    # The piece to take back is looked for first, so its ring goes round the cell.
    reach = round(0.2 * min(size)) if mark == "take back" else 0
    sheet = Sheet((size[0] + 2 * reach, size[1] + 2 * reach))
    paint_mark(sheet, mark)
    return sheet.stamp((-reach, -reach))


def paint_mark(sheet: Sheet, mark: Mark, boldness: float = 1) -> None:
    stroke = boldness * STROKE
    match mark:
        case "added":
            _frame(sheet, ADDED, None, 1.2 * stroke)
        case "example":
            _dashes(sheet, GREY, 2 * INSET, 0.6 * stroke)
        case "corrected":
            _frame(sheet, WRONG, None, 1.4 * stroke)
            _badge(sheet, "pencil", WRONG, boldness)
        case "wrong":
            _frame(sheet, WRONG, (*WRONG, WASH), stroke)
            _badge(sheet, "cross", WRONG, boldness)
        case "lost":
            sheet.rectangle(sheet.inset(EDGE), 0, (*WRONG, WASH // 2))
            _dashes(sheet, WHITE, EDGE + stroke / 2, stroke + 2 * CASING)
            _dashes(sheet, WRONG, EDGE + stroke / 2, stroke)
        case "suspect":
            _frame(sheet, DOUBT, (*DOUBT, WASH), stroke)
            _badge(sheet, "!", DOUBT, boldness)
        case "take back":
            sheet.ellipse(sheet.inset(0), None, CHARCOAL, 1.5 * stroke + 2 * CASING)
            sheet.ellipse(sheet.inset(CASING), None, DOUBT, 1.5 * stroke)
        case "doubtful":
            _ring(sheet, DOUBT, stroke)
            _badge(sheet, "?", DOUBT, boldness)
        case "target":
            sheet.rectangle(sheet.inset(0), ROUNDING, None, WHITE, 1.5 * stroke + 1.5 * CASING)
            sheet.rectangle(sheet.inset(EDGE), ROUNDING, None, HINT, 1.5 * stroke)
        case "evidence":
            _ring(sheet, EVIDENCE, stroke)
        case "pattern":
            sheet.rectangle(sheet.inset(0), ROUNDING / 2, None, WHITE, stroke + 1.5 * CASING)
            sheet.rectangle(sheet.inset(EDGE), ROUNDING / 2, None, EVIDENCE, stroke)


@lru_cache(maxsize=16)
def wash_stamp(paint: Paint, size: Size, inset: float = 0) -> Stamp:
    edge = round(inset * min(size))
    return Stamp(Image.new("RGBA", (size[0] - 2 * edge, size[1] - 2 * edge), paint), (edge, edge))


@lru_cache(maxsize=32)
def plate_stamp(colour: Colour, size: Size, edge: Paint | None = None) -> Stamp:
    """A blank tile that hides what the cell shows."""
    sheet = Sheet(size)
    sheet.rectangle(sheet.inset(INSET), ROUNDING, colour, edge, STROKE / 3)
    return sheet.stamp()


def icon_disc(icon: str, colour: Colour, diameter: int) -> Image.Image:
    """A round badge, RGBA: a cross, a tick, an arrow, a pencil, or else `icon` as text."""
    sheet = Sheet((diameter, diameter))
    ink = _contrasting(colour)
    sheet.ellipse(sheet.inset(0), colour, ink, 0.06)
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
        sheet.text((0.5, 0.5), icon, ink, "bold", 0.55 if len(icon) == 1 else 0.42)
    return sheet.image()


def _frame(sheet: Sheet, colour: Colour, fill: Paint | None, stroke: float) -> None:
    casing = sheet.inset(EDGE)
    sheet.rectangle(casing, ROUNDING + CASING, fill, _contrasting(colour), stroke + 2 * CASING)
    sheet.rectangle(sheet.inset(INSET), ROUNDING, None, colour, stroke)


def _ring(sheet: Sheet, colour: Colour, stroke: float) -> None:
    sheet.ellipse(sheet.inset(EDGE), None, _contrasting(colour), stroke + 2 * CASING)
    sheet.ellipse(sheet.inset(INSET), None, colour, stroke)


def _dashes(sheet: Sheet, colour: Colour, inset: float, stroke: float) -> None:
    left, top, right, bottom = sheet.inset(inset)
    for start, end in DASHES:
        for x, y in ((left, top), (right, bottom)):
            sheet.line([(max(start, left), y), (min(end, right), y)], colour, stroke)
            sheet.line([(x, max(start, top)), (x, min(end, bottom))], colour, stroke)


def _contrasting(colour: Colour) -> Colour:
    return CHARCOAL if colour == DOUBT else WHITE


def _badge(sheet: Sheet, icon: str, colour: Colour, boldness: float) -> None:
    radius = boldness * BADGE_RADIUS
    _, top, right, _ = sheet.inset(radius + 0.015)
    sheet.picture(sheet.around((right, top), radius), icon_disc(icon, colour, 64))
