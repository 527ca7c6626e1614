"""What a position is drawn on, and in which family's way."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from gridglance.position import Position
from gridglance.solver import Board, GridglanceError
from gridglance.vision.draw import Caption, Overlay
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.overlay import Chip
from gridglance.vision.families.drawings import drawing_of
from gridglance.vision.image.grid import Pixels
from gridglance.vision.image.squaring import squared
from gridglance.vision.reading import Artwork, Look, Reading

SMALL_NOTES = 5
"""Symbols, from which a cell's notes are too small to read on a phone."""


class Scene:
    def __init__(self, position: Position) -> None:
        self._position = position
        self.drawing = drawing_of(position.board.rules) if position.board else Drawing()

    @property
    def board(self) -> Board:
        if self._position.board is None:
            raise GridglanceError("There is no board to draw on.")
        return self._position.board

    def picture(self, caption: Caption | None = None) -> tuple[Pixels, Reading]:
        """The screenshot, or else a clean board with room below for `caption`."""
        image, reading = self._position.image, self._position.reading
        if image is None or reading is None:
            from gridglance.vision.draw.board.clean import draw_board

            return draw_board(self.board, self.drawing, caption)
        return image, replace(reading, grid=squared(reading.grid, image), look=self._look())

    def as_it_stands(self) -> Overlay:
        """Brings the picture up to date: what it hides or shows wrongly, and the later moves."""
        board, reading = self._position.board, self._position.reading
        if reading is None:
            return Overlay()
        played = self.drawing.played(reading, board) if board else Overlay()
        return replace(played, restored=reading.unshown)

    def legend(self, overlay: Overlay, working: str = "") -> tuple[Chip, ...]:
        """What goes below the board: a sum written out, the cells that matter, and the key."""
        from gridglance.vision.draw.hints.enlarged import Working, enlarged
        from gridglance.vision.draw.hints.key import key_to

        rules, face = self.board.rules, partial(self.drawing.note_face, look=self._look())
        is_small = overlay.links or rules.symbols >= SMALL_NOTES
        cells = enlarged(overlay, rules.size, face) if is_small else ()
        return (*overlay.chips, *map(Working, working.split()), *cells, *key_to(overlay, face(1)))

    def _look(self) -> Look:
        """The screenshot's, with the family's own pictures for those that it does not show."""
        board, reading = self._position.board, self._position.reading
        if reading is None:
            return self.drawing.stock_look(self.board.rules)
        look = reading.look
        if board and isinstance(look, Artwork) and len(look.sprites) < board.rules.symbols:
            stock = self.drawing.stock_look(board.rules)
            if isinstance(stock, Artwork):
                return replace(look, stock=stock.stock)
        return look
