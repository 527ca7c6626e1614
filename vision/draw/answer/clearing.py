"""Making a cell blank, ready for a new symbol."""

from __future__ import annotations

import numpy as np

from gridglance.vision.draw.answer.keep_out import KeepOut
from gridglance.vision.draw.answer.wipe import paper_colour, rim_colour, wipe_writing
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.marks import plate_stamp
from gridglance.vision.reading import Artwork, Colour, Reading

PLATE_EDGE = (140, 144, 154)
"""Mid grey rules the cells off on a popup of any shade."""


class Clearing:
    def __init__(
        self, canvas: Canvas, reading: Reading, spared: KeepOut, unshown: frozenset[int]
    ) -> None:
        self._canvas, self._reading, self._spared = canvas, reading, spared
        self._unshown = unshown
        self._has_pictures = isinstance(reading.look, Artwork)
        shown = set(range(len(reading.cells))) - unshown if unshown else ()
        self._papers = {cell: self._paper(cell) for cell in shown}

    def clear(self, cell: int) -> Colour:
        """Cover what the cell shows, and return the colour that it is left with."""
        canvas, zone = self._canvas, self._spared.zone(cell)
        paper = self._paper(cell)
        if cell in self._unshown:
            paper = self._usual_paper(cell) or paper
            canvas.stamp(cell, plate_stamp(paper, canvas.cell_size, PLATE_EDGE).sparing(zone))
        elif self._holds_picture(cell):
            # A picture may share its tile's colour, so it cannot be picked out like ink.
            canvas.stamp(cell, plate_stamp(paper, canvas.cell_size).sparing(zone))
        elif not self._spared.is_left_alone(cell):
            self._wipe(cell, paper)
        return paper

    def _wipe(self, cell: int, paper: Colour) -> None:
        canvas, zone = self._canvas, self._spared.zone(cell)
        if cover := wipe_writing(canvas.cut(cell), paper, zone, among_pictures=self._has_pictures):
            canvas.stamp(cell, cover)
            for line in self._spared.diagonals(cell):
                canvas.stamp(cell, line.sparing(255 - cover.rgba[..., 3]))

    def _holds_picture(self, cell: int) -> bool:
        return self._has_pictures and self._reading.cells[cell] != 0

    def _paper(self, cell: int) -> Colour:
        patch = self._canvas.cut(cell)
        return rim_colour(patch) if self._holds_picture(cell) else paper_colour(patch)

    def _usual_paper(self, cell: int) -> Colour | None:
        """That of the cells in plain view: best of the same region, and empty."""
        rules = self._reading.rules
        regions = rules.markings.regions if rules else ()
        fellows = [c for c in self._papers if regions and regions[c] == regions[cell]]
        fellows = fellows or list(self._papers)
        empty = [fellow for fellow in fellows if not self._reading.cells[fellow]]
        # A lone empty cell is a gap among tiles, and unlike them.
        papers = np.array(
            [self._papers[fellow] for fellow in (empty if len(empty) > 1 else fellows)]
        )
        if not len(papers):
            return None
        typical = np.abs(papers - np.median(papers, axis=0)).sum(axis=1).argmin()
        red, green, blue = papers[typical].tolist()
        return red, green, blue
