"""The order in which an overlay is painted."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from gridglance.solver.model.markings import UNMARKED
from gridglance.vision.draw.answer.clearing import Clearing
from gridglance.vision.draw.answer.keep_out import KeepOut
from gridglance.vision.draw.canvas import Canvas, Stamp
from gridglance.vision.draw.colours import CHARCOAL, WHITE, choose_inks, is_dark
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.marks import Mark, border_stamp, mark_stamp
from gridglance.vision.draw.neighbours import open_sides
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.draw.symbols import symbol_stamps
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Artwork, Colour, Lettering, Reading


def draw_overlay(
    image: Pixels, reading: Reading, overlay: Overlay, drawing: Drawing | None = None
) -> Pixels:
    """A copy of `image` with the overlay on it. Only a caption and rulers lie off the board."""
    drawing = drawing or Drawing()
    canvas = Canvas(image, reading.grid)
    filled = {cell for cell, symbol in enumerate(reading.cells) if symbol}
    markings = reading.rules.markings if reading.rules else UNMARKED
    spared = KeepOut(canvas, markings, filled | reading.notes.keys())
    clearing = Clearing(canvas, reading, spared, overlay.restored)
    rewritten = overlay.symbols.keys() | overlay.notes.keys()
    papers = {cell: clearing.clear(cell) for cell in rewritten | overlay.restored}

    if overlay.region:
        drawing.highlight(canvas, overlay.region)
    for cell in overlay.region:
        border = border_stamp(open_sides(cell, overlay.region, canvas.size), canvas.cell_size)
        canvas.stamp(cell, border.sparing(spared.ink(cell)))
    restored = {cell: reading.cells[cell] for cell in overlay.restored - rewritten}
    symbols = _symbol_stamps(overlay.symbols, restored, reading, canvas, spared, papers)
    # From the top down, so that a tall picture stands in front of the one above it.
    for cell in sorted(symbols):
        canvas.stamp(cell, symbols[cell].sparing(spared.ink(cell)))
    for paint in overlay.under_marks:
        paint(canvas)

    marks: dict[int, Mark] = {}
    if isinstance(reading.look, Artwork) and filled:
        marks = {cell: "added" for cell, symbol in overlay.symbols.items() if symbol}
    for cell, mark in (marks | dict(overlay.marks)).items():
        canvas.stamp(cell, mark_stamp(mark, canvas.cell_size).sparing(spared.ink(cell)))
    corners = reading.grid.corners
    if overlay.has_rulers:
        from gridglance.vision.draw.hints.rulers import draw_rulers, ruled

        draw_rulers(canvas)
        corners = ruled(corners)
    if overlay.notes and reading.rules:
        from gridglance.vision.draw.hints.links import Links
        from gridglance.vision.draw.notes import NoteLayout, NoteStamps

        layout = NoteLayout(
            reading.rules.symbols, canvas.cell_size, spared.note_area, drawing.largest_note
        )
        stamps = NoteStamps(lambda symbol: drawing.note_face(symbol, reading.look), layout)
        if overlay.links or overlay.earlier_links:
            notes = [(cell, symbol) for cell, notes in overlay.notes.items() for symbol in notes]
            on_dark = is_dark(np.median(list(papers.values()), axis=0))
            links = Links(canvas, layout, notes, filled, on_dark=on_dark)
            links.draw(overlay.earlier_links, is_faint=True)
            links.draw(overlay.links)
        for cell, roles in overlay.notes.items():
            for stamp in stamps.of(roles, on_dark=is_dark(papers[cell])):
                canvas.stamp(cell, stamp)
    for paint in overlay.over_marks:
        paint(canvas)
    if overlay.caption is None:
        return canvas.pixels
    from gridglance.vision.draw.banner import add_banner

    return add_banner(canvas.pixels, corners, overlay.caption)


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
