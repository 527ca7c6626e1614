"""Close-ups of the steps of a hint or of a walk-through."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridglance.overlay.scene import Scene
from gridglance.position import Position
from gridglance.solver import Board
from gridglance.solver.model.hint import Step
from gridglance.vision.draw import Caption, Overlay
from gridglance.vision.draw.canvas import BOARD_SIDE
from gridglance.vision.draw.painter import Painter
from gridglance.vision.image.grid import Pixels


class StepPictures:
    """Straightens and measures the board once, for any number of steps. `side` is the board's."""

    def __init__(self, position: Position, side: int = BOARD_SIDE) -> None:
        from gridglance.vision.draw.hints.close_up import close_up

        self.scene, self._side = Scene(position), side
        image, reading = self.scene.picture()
        page, grid = close_up(image, reading.grid, side)
        self._reading = replace(reading, grid=grid)
        self._painter = Painter(page, self._reading, self.scene.drawing)

    def draw(self, board: Board, step: Step, earlier: Sequence[Step] = ()) -> Pixels:
        """`board` is as it stands before the step, with the notes to show.

        `earlier` are the steps that told the start of the same chain. The only words are the key.
        """
        from gridglance.vision.draw.notes import jottings

        shown, drawing = self._reading, self.scene.drawing
        base = replace(drawing.played(shown, board), restored=shown.unshown)
        notes = {
            cell: jottings(board, cell)
            for cell, symbol in enumerate(board.cells)
            if not symbol
            and (
                board.notes_at(cell) != shown.notes.get(cell, frozenset())
                or (cell in board.crossed) != (cell in shown.crossed)
            )
        }
        overlay = drawing.step(replace(base, notes=notes), board, [*earlier, step], 3, None)
        return self.paint(overlay, Caption("", "hint", self.scene.legend(overlay, step.working)))

    def paint(
        self, overlay: Overlay, caption: Caption, sized_for: Sequence[Caption] = ()
    ) -> Pixels:
        """The picture is as tall as it would be with the tallest of the captions `sized_for`."""
        from gridglance.vision.draw.banner import with_card

        return with_card(self._painter.paint(overlay), self._side, caption, sized_for)
