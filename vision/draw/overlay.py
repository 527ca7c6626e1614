"""What is to be shown on a board, and the order in which it is painted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from gridglance.vision.draw.banner import Caption, add_banner
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.colours import choose_inks
from gridglance.vision.draw.marks import Mark, mark_stamp, plate_stamp, region_stamp
from gridglance.vision.draw.symbols import digit_stamp, picture_stamp
from gridglance.vision.draw.wipe import paper_colour, rim_colour, wipe_writing
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Artwork, Colour, Lettering, Reading


@dataclass(frozen=True)
class Overlay:
    symbols: Mapping[int, int] = field(default_factory=dict)
    """Cell -> the symbol to write over whatever is there; 0 only clears the cell."""
    marks: Mapping[int, Mark] = field(default_factory=dict)
    region: frozenset[int] = frozenset()
    """Cells to highlight as one shape."""
    caption: Caption | None = None


def draw_overlay(image: Pixels, reading: Reading, overlay: Overlay) -> Pixels:
    """A copy of `image` with the overlay on it. Only a caption reaches outside the board."""
    canvas = Canvas(image, reading.grid)
    papers = {cell: _clear(canvas, reading, cell) for cell in overlay.symbols}
    _highlight(canvas, overlay.region, reading.grid.size)
    symbols = {cell: symbol for cell, symbol in overlay.symbols.items() if symbol}
    if isinstance(reading.look, Lettering):
        inks = choose_inks(papers, reading.look.inks.values())
        write_digits(canvas, symbols, reading.look, inks)
    else:
        place_pictures(canvas, symbols, reading.look, reading)
        for cell in symbols.keys() - overlay.marks.keys():
            canvas.stamp(cell, mark_stamp("added", canvas.cell_size))
    for cell, mark in overlay.marks.items():
        canvas.stamp(cell, mark_stamp(mark, canvas.cell_size))
    if overlay.caption is None:
        return canvas.pixels
    return add_banner(canvas.pixels, reading.grid.corners, overlay.caption)


def write_digits(
    canvas: Canvas, symbols: Mapping[int, int], look: Lettering, inks: Mapping[int, Colour]
) -> None:
    kinds = {(symbol, inks[cell]) for cell, symbol in symbols.items()}
    stamps = {kind: digit_stamp(kind[0], look, kind[1], canvas.cell_size) for kind in kinds}
    for cell, symbol in symbols.items():
        canvas.stamp(cell, stamps[symbol, inks[cell]])


def place_pictures(
    canvas: Canvas, symbols: Mapping[int, int], look: Artwork, reading: Reading
) -> None:
    stamps = {
        symbol: picture_stamp(symbol, look, reading.rules, canvas.cell_size)
        for symbol in set(symbols.values())
    }
    for cell, symbol in symbols.items():
        canvas.stamp(cell, stamps[symbol])


def _clear(canvas: Canvas, reading: Reading, cell: int) -> Colour:
    """Cover what the cell shows, and return the colour that it is left with."""
    patch = canvas.cut(cell)
    if isinstance(reading.look, Artwork) and reading.cells[cell]:
        # A picture may share its tile's colour, so it cannot be picked out like ink.
        paper = rim_colour(patch)
        canvas.stamp(cell, plate_stamp(paper, canvas.cell_size))
        return paper
    paper = paper_colour(patch)
    if cover := wipe_writing(patch, paper):
        canvas.stamp(cell, cover)
    return paper


def _highlight(canvas: Canvas, region: frozenset[int], size: int) -> None:
    for cell in region:
        column = cell % size
        outer = (
            cell - size not in region,
            column == size - 1 or cell + 1 not in region,
            cell + size not in region,
            column == 0 or cell - 1 not in region,
        )
        canvas.stamp(cell, region_stamp(outer, canvas.cell_size))
