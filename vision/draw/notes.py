"""Small symbols in a cell: the player's notes, and the candidates that a hint speaks of."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil, sqrt
from typing import Literal

from PIL import Image

from gridglance.solver.model.board import Board
from gridglance.vision.draw.canvas import Box, Size, Stamp
from gridglance.vision.draw.colours import CHALK, CHARCOAL, DOUBT, PENCIL, WHITE, WRONG, pale
from gridglance.vision.draw.sheet import Paint, Sheet
from gridglance.vision.draw.symbols import label_of, picture_of
from gridglance.vision.reading import Colour, Lettering, Look, Point

Face = str | Image.Image | None
"""What a note shows: a label, a picture, or just a dot."""
Role = Literal["noted", "candidate", "supposed", "removed", "gone"]
"""A hint's step removes a candidate; one that an earlier step removed is gone."""

CROWDING = 1.2
"""How far notes may outgrow their rows, where a cage's sum leaves them little height."""
STRIKE = ((0.17, 0.83), (0.83, 0.17))

CANDIDATE = (0, 132, 84)


def face_of(symbol: int, look: Look) -> Face:
    return label_of(symbol, look) if isinstance(look, Lettering) else picture_of(symbol, look)


def jottings(board: Board, cell: int) -> dict[int, Role]:
    """The player's notes in a cell. Their cross says that the one symbol is ruled out."""
    if cell in board.crossed:
        return {1: "gone"}
    return dict.fromkeys(board.notes_at(cell), "noted")


@dataclass(frozen=True)
class NoteLayout:
    """Each symbol has a place of its own in the cell, in reading order."""

    symbols: int
    cell_size: Size
    area: Box
    largest: float
    """Share of the cell."""

    @property
    def _table(self) -> tuple[int, int]:
        columns = ceil(sqrt(self.symbols))
        return columns, ceil(self.symbols / columns)

    @property
    def diameter(self) -> int:
        """Pixels."""
        (left, top, right, bottom), (columns, rows) = self.area, self._table
        width, height = self.cell_size
        room = min((right - left) * width / columns, CROWDING * (bottom - top) * height / rows)
        return max(3, round(min(room, self.largest * min(width, height))))

    def centre(self, symbol: int) -> Point:
        """Pixels of the upright cell."""
        (left, top, right, bottom), (columns, rows) = self.area, self._table
        row, column = divmod(symbol - 1, columns)
        x = left + (right - left) * (column + 0.5) / columns
        y = top + (bottom - top) * (row + 0.5) / rows
        return x * self.cell_size[0], y * self.cell_size[1]


class NoteStamps:
    """Draws each kind of note once."""

    def __init__(self, face: Callable[[int], Face], layout: NoteLayout) -> None:
        self._face, self.layout = face, layout
        self._made: dict[tuple[int, Role, bool], Stamp] = {}

    def of(self, notes: Mapping[int, Role], *, on_dark: bool = False) -> list[Stamp]:
        kinds = [(symbol, role, on_dark) for symbol, role in notes.items()]
        for kind in kinds:
            if kind not in self._made:
                self._made[kind] = self._draw(*kind)
        return [self._made[kind] for kind in kinds]

    def _draw(self, symbol: int, role: Role, on_dark: bool) -> Stamp:
        side = self.layout.diameter
        sheet = Sheet((side, side))
        paint_note(sheet, role, self._face(symbol), CHALK if on_dark else PENCIL)
        x, y = self.layout.centre(symbol)
        return sheet.stamp((round(x - side / 2), round(y - side / 2)))


def paint_note(sheet: Sheet, role: Role, face: Face, pencil: Colour) -> None:
    """With no `face`, a note is a dot and a struck one a cross."""
    whole, is_written = sheet.inset(0), isinstance(face, str)
    ink: Paint = pencil
    if role == "candidate":
        sheet.ellipse(whole, CANDIDATE if is_written else pale(CANDIDATE), CANDIDATE, 0.08)
        ink = WHITE if is_written else CANDIDATE
    elif role == "supposed":
        sheet.rectangle(whole, 0.16, DOUBT if is_written else pale(DOUBT), DOUBT, 0.08)
        ink = CHARCOAL
    elif role == "removed":
        sheet.ellipse(whole, pale(WRONG), WRONG, 0.07)
        ink = WRONG

    is_struck = role in ("removed", "gone")
    if face is None:
        if is_struck:
            sheet.cross(sheet.inset(0.32), ink, 0.1 if role == "removed" else 0.07)
        else:
            sheet.ellipse(sheet.inset(0.34), ink)
        return
    if is_struck and is_written:
        # Behind the digit, which must still be read.
        sheet.line(STRIKE, pale(ink, 0.8), 0.095)
    if isinstance(face, str):
        weight = "medium" if role in ("noted", "gone") else "bold"
        height = 0.56 if len(face) == 1 else 0.46
        sheet.text((0.5, 0.5), face, CHARCOAL if role == "removed" else ink, weight, height)
    else:
        sheet.picture(sheet.inset(0.16), face)
        if is_struck:
            sheet.line(STRIKE, WHITE, 0.15)
            sheet.line(STRIKE, ink, 0.09)
