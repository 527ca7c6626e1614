"""The seam: all that the pictures need of a kind of puzzle."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gridglance.vision.draw.colours import HINT
from gridglance.vision.draw.marks import WASH, Mark, wash_stamp
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.reading import Lettering, Look, Reading

if TYPE_CHECKING:
    from gridglance.solver.model.board import Board
    from gridglance.solver.model.hint import Step
    from gridglance.solver.model.rules import Rules
    from gridglance.vision.draw.board.page import Page
    from gridglance.vision.draw.canvas import Canvas
    from gridglance.vision.draw.notes import Face
    from gridglance.vision.image.grid import Grid, Pixels


@dataclass(frozen=True)
class Solution:
    cells: tuple[int, ...]
    moves: tuple[int, ...] = ()
    """The symbols to move, in order, where the answer is a list of moves."""
    undecided: frozenset[int] = frozenset()
    """The cells in which other solutions differ."""


class Drawing:
    """Digits written into a ruled grid. A family's `draw.py` overrides what it does otherwise."""

    largest_note = 0.4
    """Share of the cell. A larger one would pass for an entry."""

    cell_span = 1.0
    """Share of the way from one cell of a clean board to the next that a cell takes."""
    has_plates = True
    """Whether a picture to place stands on a plate of its own, which hides the cell's colour."""

    def stock_look(self, rules: Rules) -> Look:
        """How to show the symbols where no screenshot does."""
        labels = rules.spellings.get("digits") or map(str, range(1, rules.symbols + 1))
        return Lettering(tuple(labels), 0.48 if rules.symbols <= 9 else 0.44, (0.5, 0.5), 0.15, {})

    def paint_board(self, page: Page, board: Board) -> None:
        """All of a clean board but what `written` gives, and the notes."""
        page.rule(group.cells for group in board.rules.groups if group.kind == "box")

    def written(self, board: Board) -> dict[int, int]:
        """Cell -> the symbol that a clean board shows there."""
        return {cell: symbol for cell, symbol in enumerate(board.cells) if symbol}

    def note_face(self, symbol: int, look: Look) -> Face:
        from gridglance.vision.draw.notes import face_of

        return face_of(symbol, look)

    def highlight(self, canvas: Canvas, region: frozenset[int]) -> None:
        for cell in region:
            canvas.stamp(cell, wash_stamp((*HINT, WASH), canvas.cell_size))

    def played(self, shown: Reading, board: Board) -> Overlay:
        """The moves made since the picture."""
        return Overlay(entries=_changes(shown.cells, board.cells))

    def answer(self, base: Overlay, board: Board, solution: Solution, made: int = 0) -> Overlay:
        """`made` is how many of the solution's moves to show as made."""
        added = _changes(board.cells, solution.cells)
        marks: dict[int, Mark] = {cell: "corrected" for cell in added if board.cells[cell]}
        examples = solution.undecided.intersection(cell for cell in added if added[cell])
        return replace(base, symbols=added, marks={**marks, **base.marks}, examples=examples)

    def where_to_look(self, base: Overlay, region: frozenset[int]) -> Overlay:
        return replace(base, region=region, has_rulers=True)

    def step(
        self, base: Overlay, board: Board, steps: Sequence[Step], level: int, target: int | None
    ) -> Overlay:
        """The last of `steps`, at level 2 or 3. `target` is the cell to play, if it has one."""
        from gridglance.vision.draw.hints.steps import with_step

        return with_step(base, board, steps, level, target)

    def animate(
        self, picture: Pixels, grid: Grid, board: Board, solution: Solution, comment: bytes
    ) -> bytes | None:
        """A GIF of the answer being played on `picture`; None where a still says it all."""
        return None


def _changes(before: Sequence[int], after: Sequence[int]) -> dict[int, int]:
    pairs = enumerate(zip(before, after, strict=True))
    return {cell: new for cell, (old, new) in pairs if old != new}
