"""The order in which an overlay is painted."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from gridglance.solver.model.markings import UNMARKED
from gridglance.vision.draw.answer.clearing import Clearing
from gridglance.vision.draw.answer.keep_out import KeepOut
from gridglance.vision.draw.answer.writing import write_symbols
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.marks import mark_stamp
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Reading

if TYPE_CHECKING:
    from gridglance.vision.draw.notes import NoteStamps


def draw_overlay(
    image: Pixels, reading: Reading, overlay: Overlay, drawing: Drawing | None = None
) -> Pixels:
    """A copy of `image` with the overlay on it. Only a caption and rulers lie off the board."""
    return Painter(image, reading, drawing or Drawing()).paint(overlay)


class Painter:
    """Measures a picture's markings once, for any number of overlays."""

    def __init__(self, image: Pixels, reading: Reading, drawing: Drawing) -> None:
        self._image, self._reading, self._drawing = image, reading, drawing
        self._filled = {cell for cell, symbol in enumerate(reading.cells) if symbol}
        self._unpainted = Canvas(image, reading.grid)
        markings = reading.rules.markings if reading.rules else UNMARKED
        self._spared = KeepOut(self._unpainted, markings, self._filled | reading.notes.keys())
        self._clearing = Clearing(self._unpainted, reading, self._spared)

    def paint(self, overlay: Overlay) -> Pixels:
        canvas = Canvas(self._image.copy(), self._reading.grid)
        self._clearing.clear(canvas, overlay)
        self._note(canvas, overlay, overlay.notes.keys() & overlay.faded)
        self._shade(canvas, overlay)
        aside = write_symbols(
            canvas, overlay, self._reading, self._drawing, self._spared, self._clearing
        )
        for paint in overlay.under_marks:
            paint(canvas)
        self._mark(canvas, overlay)
        for cell, stamp in aside:
            canvas.stamp(cell, stamp)
        if overlay.links or overlay.earlier_links:
            self._link(canvas, overlay)
        self._note(canvas, overlay, overlay.notes.keys() - overlay.faded)
        for paint in overlay.over_marks:
            paint(canvas)
        return self._framed(canvas, overlay)

    @cached_property
    def _notes(self) -> NoteStamps:
        from gridglance.vision.draw.notes import NoteLayout, NoteStamps

        rules, look, drawing = self._reading.rules, self._reading.look, self._drawing
        assert rules
        cell_size, area = self._unpainted.cell_size, self._spared.note_area
        layout = NoteLayout(rules.symbols, cell_size, area, drawing.largest_note)
        return NoteStamps(lambda symbol: drawing.note_face(symbol, look), layout)

    def _shade(self, canvas: Canvas, overlay: Overlay) -> None:
        if not (overlay.region or overlay.shaded or overlay.faded):
            return
        from gridglance.vision.draw import shapes

        shapes.fade(
            canvas, {cell: self._clearing.paper(cell) for cell in overlay.faded}, self._spared
        )
        if overlay.shaded:
            papers = {cell: self._clearing.paper(cell) for cell in range(canvas.size**2)}
            shapes.shade(canvas, overlay.shaded, papers, self._spared)
        elif overlay.region:
            self._drawing.highlight(canvas, overlay.region)
        shapes.border(canvas, overlay.region, self._spared)

    def _mark(self, canvas: Canvas, overlay: Overlay) -> None:
        for cell, mark in overlay.marks.items():
            canvas.stamp(cell, mark_stamp(mark, canvas.cell_size).sparing(self._spared.ink(cell)))
        if overlay.ringed or overlay.taken_back or overlay.ordinals:
            from gridglance.vision.draw import shapes

            shapes.ring(canvas, overlay.ringed, self._spared)
            shapes.number(canvas, overlay.ordinals)
            for cell, symbol in overlay.taken_back.items():
                shapes.strike(canvas, cell, self._drawing.note_face(symbol, self._reading.look))

    def _link(self, canvas: Canvas, overlay: Overlay) -> None:
        from gridglance.vision.draw.hints.links import Links

        cells = overlay.notes.keys() - overlay.faded
        notes = [(cell, symbol) for cell in cells for symbol in overlay.notes[cell]]
        on_dark = 2 * sum(map(self._clearing.is_dark, cells)) > len(cells)
        links = Links(canvas, self._notes.layout, notes, self._filled, on_dark=on_dark)
        links.draw(overlay.earlier_links, is_faint=True)
        links.draw(overlay.links, first=len(overlay.earlier_links) + 1)

    def _note(self, canvas: Canvas, overlay: Overlay, cells: Iterable[int]) -> None:
        for cell in cells:
            for stamp in self._notes.of(overlay.notes[cell], on_dark=self._clearing.is_dark(cell)):
                canvas.stamp(cell, stamp)

    def _framed(self, canvas: Canvas, overlay: Overlay) -> Pixels:
        pixels, corners = canvas.pixels, self._reading.grid.corners
        if overlay.has_rulers:
            from gridglance.vision.draw.hints.rulers import add_rulers

            pixels, corners = add_rulers(pixels, self._reading.grid)
        if overlay.caption:
            from gridglance.vision.draw.banner import add_banner

            pixels = add_banner(pixels, corners, overlay.caption)
        return pixels
