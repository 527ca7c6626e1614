"""A path as a line on a picture of the board, which leaves the numbers showing."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np

from gridglance.vision.draw.canvas import Canvas, Stamp
from gridglance.vision.draw.colours import CHARCOAL, GREY, WHITE, WRONG
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Colour

Edge = tuple[int, int]

# Shares of the cell.
DISC = 0.62
"""The diameter of a number's disc."""
LINE = 0.24
WIDEST_BAND = 0.72
"""That an app draws the player's path with."""

CHEVRON = np.array([(-0.2, -0.27), (0.15, 0), (-0.2, 0.27)])
"""Along the line and across it, in its widths."""
CROSS = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) / 2


def draw_line(
    canvas: Canvas,
    edges: Sequence[Edge],
    colour: Colour,
    numbered: Collection[int],
    *,
    has_direction: bool = True,
) -> None:
    width, lines = LINE * _pitch(canvas), [_ends(canvas, edge) for edge in edges]
    with _numbers_kept(canvas, numbered):
        canvas.stroke(lines, WHITE, 1.3 * width)
        canvas.stroke(lines, colour, width)
    if has_direction:
        canvas.stroke([_on_edge(line, CHEVRON * width) for line in lines], WHITE, width / 6)


def draw_example(canvas: Canvas, edges: Sequence[Edge], numbered: Collection[int]) -> None:
    """Thin, grey and dashed."""
    width = LINE * _pitch(canvas) / 2
    shares = np.array([[0, 0.1], [0.38, 0.62], [0.9, 1]])[..., None]
    lines = (_ends(canvas, edge) for edge in edges)
    dashes = [dash for start, end in lines for dash in start + shares * (end - start)]
    with _numbers_kept(canvas, numbered):
        canvas.stroke(dashes, GREY, width)


def draw_cuts(canvas: Canvas, edges: Sequence[Edge]) -> None:
    """A red cross on each edge that the path cannot take."""
    width = LINE * _pitch(canvas)
    arms = [_on_edge(_ends(canvas, edge), arm * width) for edge in edges for arm in CROSS]
    canvas.stroke(arms, WHITE, width / 2)
    canvas.stroke(arms, WRONG, width / 4)


def paint_line(sheet: Sheet, colour: Colour) -> None:
    """For the key, as `paint_cut` is."""
    sheet.line([(0.2, 0.5), (0.8, 0.5)], colour, 0.4)


def paint_cut(sheet: Sheet) -> None:
    sheet.cross(sheet.inset(0.2), WRONG, 0.18)


def rub_out(canvas: Canvas, path: Sequence[int], numbered: Collection[int]) -> None:
    """Covers the band that the picture shows along `path`, with the colour of the bare board."""
    if len(path) < 2:
        return
    inset = round((1 - WIDEST_BAND) / 3 * min(canvas.cell_size))
    corners = [canvas.cut(cell)[inset, inset] for cell in range(canvas.size**2)]
    red, green, blue = np.median(corners, axis=0).astype(int).tolist()
    lines = [_ends(canvas, edge) for edge in pairwise(path)]
    # The first cell is still on the path, whose band stays whole there.
    lines[0][0] += (lines[0][1] - lines[0][0]) * WIDEST_BAND
    with _numbers_kept(canvas, numbered):
        canvas.stroke(lines, (red, green, blue), WIDEST_BAND * _pitch(canvas))


@contextmanager
def _numbers_kept(canvas: Canvas, numbered: Collection[int]) -> Iterator[None]:
    mask = Sheet(canvas.cell_size)
    mask.ellipse(mask.inset((1 - DISC) / 2), CHARCOAL)
    alpha = np.asarray(mask.image())[..., 3]
    discs = {cell: Stamp(np.dstack([canvas.cut(cell), alpha])) for cell in numbered}
    yield
    for cell, disc in discs.items():
        canvas.stamp(cell, disc)


def _pitch(canvas: Canvas) -> float:
    return float(np.linalg.norm(canvas.middle(1) - canvas.middle(0)))


def _ends(canvas: Canvas, edge: Edge) -> Floats:
    return np.array([canvas.middle(cell) for cell in edge])


def _on_edge(ends: Floats, shape: Floats) -> Floats:
    x, y = (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0])
    return np.asarray(ends.mean(axis=0) + shape @ [(x, y), (-y, x)])
