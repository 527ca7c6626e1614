"""Marks that take in several cells, or stand on a cell's corner."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import cycle

import cv2
import numpy as np
from PIL import Image

from gridglance.vision.draw.answer.keep_out import KeepOut
from gridglance.vision.draw.answer.wipe import FAINTEST_INK
from gridglance.vision.draw.canvas import Canvas, Size, Stamp
from gridglance.vision.draw.colours import CHARCOAL, DOUBT, HINT, PENCIL, SHADES, WHITE, is_dark
from gridglance.vision.draw.marks import INSET, STROKE, icon_disc, wash_stamp
from gridglance.vision.draw.neighbours import Sides, open_sides
from gridglance.vision.draw.notes import Face, paint_note
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.reading import Colour

FADE = 150
"""Opacity of 255. What lies under it can still be made out."""
SHADE = 0.45
"""The strength of a cage's tint."""
CORNER_BADGE = 0.6
"""Share of the cell."""


def fade(canvas: Canvas, papers: Mapping[int, Colour], spared: KeepOut) -> None:
    """What these cells show recedes into their paper, and their lines and sums stay."""
    for cell, paper in papers.items():
        wash = wash_stamp((*paper, FADE), canvas.cell_size, INSET)
        canvas.stamp(cell, wash.sparing(spared.ink(cell)))


def shade(
    canvas: Canvas, shapes: Sequence[Collection[int]], papers: Mapping[int, Colour], spared: KeepOut
) -> None:
    """A tint for each shape. The board's own colours, which would mix with them, are drained."""
    ground = CHARCOAL if is_dark(np.median(list(papers.values()), axis=0)) else WHITE
    shades = {cell: colour for shape, colour in zip(shapes, cycle(SHADES)) for cell in shape}
    for cell, paper in papers.items():
        tint = np.add(ground, SHADE * np.subtract(shades.get(cell, ground), ground)).astype(int)
        if np.abs(tint - paper).max() < FAINTEST_INK:
            continue
        # A pixel is covered as far as it is like the paper, so ink and its soft edge stay.
        unlike = cv2.absdiff(canvas.cut(cell), np.array([*paper, 0.0]))
        wash = Image.new("RGBA", canvas.cell_size, tuple(tint.tolist()))
        opacity = 255 - cv2.convertScaleAbs(cv2.cvtColor(unlike, cv2.COLOR_RGB2GRAY), alpha=3)
        wash.putalpha(Image.fromarray(opacity))
        # A sum is known to show only on the ground that its app gave it.
        canvas.stamp(cell, Stamp(wash).sparing(spared.labels(cell)))


def border(canvas: Canvas, shape: Collection[int], spared: KeepOut) -> None:
    _outline(canvas, shape, HINT, 0, 0.8 * STROKE, spared)


def ring(canvas: Canvas, shape: Collection[int], spared: KeepOut) -> None:
    """Round a cage or a sign that is at fault. It lies outside, clear of the sum."""
    _outline(canvas, shape, CHARCOAL, -2.4 * STROKE, 0.8 * STROKE, spared)
    _outline(canvas, shape, DOUBT, -2 * STROKE, 0.4 * STROKE, spared)


def strike(canvas: Canvas, cell: int, face: Face) -> None:
    """The symbol to take back, on the top right corner of the cell that it had."""
    side = round(CORNER_BADGE * min(canvas.cell_size))
    sheet = Sheet((side, side))
    paint_note(sheet, "removed", face, PENCIL)
    canvas.stamp(cell, sheet.stamp((canvas.cell_size[0] - 3 * side // 4, -side // 4)))


def number(canvas: Canvas, cells: Sequence[int]) -> None:
    side = round(0.6 * CORNER_BADGE * min(canvas.cell_size))
    for ordinal, cell in enumerate(cells, 1):
        canvas.stamp(cell, _ordinal(ordinal, side, canvas.cell_size[0]))


@lru_cache(maxsize=32)
def _ordinal(ordinal: int, side: int, cell_width: int) -> Stamp:
    return Stamp(icon_disc(str(ordinal), HINT, side), (cell_width - 3 * side // 4, -side // 4))


def _outline(
    canvas: Canvas,
    shape: Collection[int],
    colour: Colour,
    start: float,
    end: float,
    spared: KeepOut,
) -> None:
    """From `start` to `end`, in cells inwards from the shape's edge."""
    for cell in shape:
        sides = open_sides(cell, shape, canvas.size)
        line = _edge_stamp(sides, canvas.cell_size, colour, start, end)
        canvas.stamp(cell, line.sparing(spared.labels(cell)))


@lru_cache(maxsize=64)
def _edge_stamp(sides: Sides, size: Size, colour: Colour, start: float, end: float) -> Stamp:
    reach, depth = round(-start * min(size)), max(1, round((end - start) * min(size)))
    width, height = size[0] + 2 * reach, size[1] + 2 * reach
    top, right, bottom, left = (0 if is_open else reach for is_open in sides)
    edges = (
        (left, 0, width - right, depth),
        (width - depth, top, width, height - bottom),
        (left, height - depth, width - right, height),
        (0, top, depth, height - bottom),
    )
    layer = Image.new("RGBA", (width, height))
    for edge, is_open in zip(edges, sides, strict=True):
        if is_open:
            layer.paste((*colour, 255), edge)
    return Stamp(layer, (-reach, -reach))
