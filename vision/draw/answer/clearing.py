"""Making cells blank, ready for new symbols."""

from __future__ import annotations

from collections.abc import Container
from functools import cached_property

import numpy as np

from gridglance.vision.draw.answer.keep_out import KeepOut
from gridglance.vision.draw.answer.wipe import (
    has_symbol,
    is_alike,
    paper_beneath,
    rim_colour,
    wipe_writing,
)
from gridglance.vision.draw.canvas import Canvas, Stamp
from gridglance.vision.draw.colours import GREY, is_dark
from gridglance.vision.draw.marks import plate_stamp
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.reading import Artwork, Colour, Reading


class Clearing:
    """Looks only at the picture as it came, so what it finds holds for every overlay."""

    def __init__(self, unpainted: Canvas, reading: Reading, spared: KeepOut) -> None:
        self._unpainted, self._reading, self._spared = unpainted, reading, spared
        self._has_pictures = isinstance(reading.look, Artwork)
        self._papers: dict[int, Colour] = {}
        self._wipes: dict[int, list[Stamp]] = {}
        self._plates: dict[int, Colour] = {}

    def clear(self, canvas: Canvas, overlay: Overlay) -> None:
        """Cover what shows in each cell that the overlay writes in."""
        symbols = {**overlay.entries, **overlay.symbols}
        self._plates = {
            cell: self._usual_paper(cell, overlay.restored)
            for cell in overlay.restored
            if not self.may_show_symbol(cell)
            and (cell not in self._reading.hidden or symbols.get(cell, self._reading.cells[cell]))
        }
        for cell, paper in self._plates.items():
            plate = plate_stamp(paper, canvas.cell_size, GREY)
            canvas.stamp(cell, plate.sparing(self._spared.zone(cell)))
        for cell in (symbols.keys() | overlay.notes.keys()) - self._plates.keys():
            if cell not in self._wipes:
                self._wipes[cell] = self._wipe(cell)
            for stamp in self._wipes[cell]:
                canvas.stamp(cell, stamp)

    def paper(self, cell: int) -> Colour:
        """The colour that the cell has once it is cleared."""
        return self._plates.get(cell) or self._own_paper(cell)

    def is_dark(self, cell: int) -> bool:
        return is_dark(self.paper(cell))

    def may_show_symbol(self, cell: int) -> bool:
        """Thought to be covered, it still has a tile like the others and something on it.

        That may be the very digit, which the player can read though we cannot.
        """
        hidden = self._reading.hidden
        if cell not in hidden or self._has_pictures:
            return False
        paper = self._own_paper(cell)
        others = (other for other in range(len(self._reading.cells)) if other not in hidden)
        is_uncovered = any(is_alike(paper, self._own_paper(other)) for other in others)
        return is_uncovered and has_symbol(self._unpainted.cut(cell), paper)

    def _wipe(self, cell: int) -> list[Stamp]:
        if self._spared.is_left_alone(cell) or self.may_show_symbol(cell):
            return []
        paper, zone = self._own_paper(cell), self._spared.zone(cell)
        if self._holds_picture(cell):
            # A picture may share its tile's colour, so it cannot be picked out like ink.
            return [plate_stamp(paper, self._unpainted.cell_size).sparing(zone)]
        patch = self._unpainted.cut(cell)
        cover = wipe_writing(patch, paper, zone, among_pictures=self._has_pictures)
        if cover is None:
            return []
        lines = self._spared.diagonals(cell)
        return [cover, *(line.sparing(255 - cover.rgba[..., 3]) for line in lines)]

    def _holds_picture(self, cell: int) -> bool:
        return self._has_pictures and self._reading.cells[cell] != 0

    def _own_paper(self, cell: int) -> Colour:
        if cell not in self._papers:
            patch = self._unpainted.cut(cell)
            if self._holds_picture(cell):
                self._papers[cell] = rim_colour(patch)
            else:
                self._papers[cell] = paper_beneath(patch, lambda: self._filled_papers)
        return self._papers[cell]

    @cached_property
    def _filled_papers(self) -> set[Colour]:
        filled = (cell for cell, symbol in enumerate(self._reading.cells) if symbol)
        return {rim_colour(self._unpainted.cut(cell)) for cell in filled}

    def _usual_paper(self, cell: int, unshown: Container[int]) -> Colour:
        """That of the cells in plain view: best of the same region, and empty."""
        rules, cells = self._reading.rules, self._reading.cells
        regions = rules.markings.regions if rules else ()
        shown = [other for other in range(len(cells)) if other not in unshown] or [cell]
        fellows = [other for other in shown if regions and regions[other] == regions[cell]] or shown
        empty = [fellow for fellow in fellows if not cells[fellow]]
        # A lone empty cell is a gap among tiles, and unlike them.
        papers = [self._own_paper(fellow) for fellow in (empty if len(empty) > 1 else fellows)]
        return papers[int(np.abs(papers - np.median(papers, axis=0)).sum(axis=1).argmin())]
