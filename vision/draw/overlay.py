"""What is to be shown on a board, and the order in which it is painted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from gridglance.solver.model.hint import Link
from gridglance.solver.model.markings import UNMARKED
from gridglance.vision.draw.banner import Caption, add_banner
from gridglance.vision.draw.canvas import Canvas, Stamp
from gridglance.vision.draw.clearing import Clearing
from gridglance.vision.draw.colours import CHARCOAL, HINT, WHITE, choose_inks, is_dark
from gridglance.vision.draw.keep_out import KeepOut
from gridglance.vision.draw.links import Links
from gridglance.vision.draw.markings import is_coloured
from gridglance.vision.draw.marks import WASH, Mark, border_stamp, mark_stamp, wash_stamp
from gridglance.vision.draw.moves import Move, draw_arrows, rearrange
from gridglance.vision.draw.neighbours import open_sides
from gridglance.vision.draw.notes import NoteLayout, NoteStamps, Role
from gridglance.vision.draw.rulers import draw_rulers, ruled
from gridglance.vision.draw.symbols import symbol_stamps
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Artwork, Colour, Lettering, Reading

VEIL = (*WHITE, 110)


@dataclass(frozen=True)
class Overlay:
    symbols: Mapping[int, int] = field(default_factory=dict)
    """Cell -> the symbol to write over whatever is there; 0 only clears the cell."""
    marks: Mapping[int, Mark] = field(default_factory=dict)
    region: frozenset[int] = frozenset()
    """Cells to highlight as one shape."""
    caption: Caption | None = None
    restored: frozenset[int] = frozenset()
    """Cells to paint afresh as they were read, since the picture does not show them so."""
    notes: Mapping[int, Mapping[int, Role]] = field(default_factory=dict)
    """Cell -> the small symbols that take the place of its notes."""
    links: tuple[Link, ...] = ()
    """Between candidates of `notes`."""
    earlier_links: tuple[Link, ...] = ()
    """The same, drawn faintly."""
    arrangement: tuple[int, ...] = ()
    """Where the picture's tiles are to lie, if they have moved."""
    arrows: tuple[Move, ...] = ()
    first_arrow: int | None = None
    """The number on the first of them; None leaves them unnumbered."""
    has_rulers: bool = False
    """Row and column numbers."""


def draw_overlay(image: Pixels, reading: Reading, overlay: Overlay) -> Pixels:
    """A copy of `image` with the overlay on it. Only a caption and rulers lie off the board."""
    canvas = Canvas(image, reading.grid)
    filled = {cell for cell, symbol in enumerate(reading.cells) if symbol}
    markings = reading.rules.markings if reading.rules else UNMARKED
    spared = KeepOut(canvas, markings, filled | reading.notes.keys())
    clearing = Clearing(canvas, reading, spared, overlay.restored)
    rewritten = overlay.symbols.keys() | overlay.notes.keys()
    papers = {cell: clearing.clear(cell) for cell in rewritten | overlay.restored}

    if overlay.region:
        _highlight(canvas, overlay.region, reading, spared)
    restored = {cell: reading.cells[cell] for cell in overlay.restored - rewritten}
    symbols = _symbol_stamps(overlay.symbols, restored, reading, canvas, spared, papers)
    # From the top down, so that a tall picture stands in front of the one above it.
    for cell in sorted(symbols):
        canvas.stamp(cell, symbols[cell].sparing(spared.ink(cell)))
    if overlay.arrangement:
        rearrange(canvas, reading.cells, overlay.arrangement)

    marks: dict[int, Mark] = {}
    if isinstance(reading.look, Artwork) and filled:
        marks = {cell: "added" for cell, symbol in overlay.symbols.items() if symbol}
    for cell, mark in (marks | dict(overlay.marks)).items():
        canvas.stamp(cell, mark_stamp(mark, canvas.cell_size).sparing(spared.ink(cell)))
    if overlay.has_rulers:
        draw_rulers(canvas)
    if overlay.notes and reading.rules:
        layout = NoteLayout(reading.rules.symbols, canvas.cell_size, spared.note_area)
        _draw_reasoning(canvas, overlay, NoteStamps(reading.look, layout), layout, papers, filled)
    draw_arrows(canvas, overlay.arrows, overlay.first_arrow)
    if overlay.caption is None:
        return canvas.pixels
    corners = reading.grid.corners
    return add_banner(
        canvas.pixels, ruled(corners) if overlay.has_rulers else corners, overlay.caption
    )


def _highlight(canvas: Canvas, region: frozenset[int], reading: Reading, spared: KeepOut) -> None:
    if reading.rules and is_coloured(reading.rules):
        # A tint would falsify the colours that tell regions apart, so the rest fades instead.
        paint, washed = VEIL, frozenset(range(len(reading.cells))) - region
    else:
        paint, washed = (*HINT, WASH), region
    for cell in washed:
        canvas.stamp(cell, wash_stamp(paint, canvas.cell_size))
    for cell in region:
        border = border_stamp(open_sides(cell, region, canvas.size), canvas.cell_size)
        canvas.stamp(cell, border.sparing(spared.ink(cell)))


def _symbol_stamps(
    added: Mapping[int, int],
    restored: Mapping[int, int],
    reading: Reading,
    canvas: Canvas,
    spared: KeepOut,
    papers: Mapping[int, Colour],
) -> dict[int, Stamp]:
    """Added digits get an ink of their own, and restored ones are black or white."""
    look, inks = reading.look, {}
    if isinstance(look, Lettering):
        look = spared.fitted(look)
        inks = choose_inks({cell: papers[cell] for cell in added}, look.inks.values())
        inks |= {cell: WHITE if is_dark(papers[cell]) else CHARCOAL for cell in restored}
    return symbol_stamps({**added, **restored}, look, inks, canvas.cell_size, spared.widest_picture)


def _draw_reasoning(
    canvas: Canvas,
    overlay: Overlay,
    stamps: NoteStamps,
    layout: NoteLayout,
    papers: Mapping[int, Colour],
    filled: set[int],
) -> None:
    """Links go first, so that they hide no note."""
    if overlay.links or overlay.earlier_links:
        notes = [(cell, symbol) for cell, notes in overlay.notes.items() for symbol in notes]
        on_dark = is_dark(np.median(list(papers.values()), axis=0))
        links = Links(canvas, layout, notes, filled, on_dark=on_dark)
        links.draw(overlay.earlier_links, is_faint=True)
        links.draw(overlay.links)
    for cell, roles in overlay.notes.items():
        for stamp in stamps.of(roles, on_dark=is_dark(papers[cell])):
            canvas.stamp(cell, stamp)
