"""The sheet on which a family paints its clean board."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from PIL import Image, ImageDraw

from gridglance.solver.model.board import Board
from gridglance.vision.draw.colours import CHALK, CHARCOAL, GREY, PAGE, WHITE
from gridglance.vision.draw.neighbours import open_sides
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.typeface import font
from gridglance.vision.reading import Colour

# Pixels.
MARGIN = 60
THIN_LINE = 2
THICK_LINE = 6

GIVEN_TILE = (243, 232, 208)


class Page:
    """A white board with `foot` pixels free below it."""

    def __init__(self, size: int, pitch: int, foot: int) -> None:
        self.size, self.pitch = size, pitch
        self._end = MARGIN + pitch * size
        self.image = Image.new("RGB", (self._end + MARGIN, self._end + foot), PAGE)
        self.fill(WHITE)

    def fill(self, colour: Colour, beyond: int = 0) -> None:
        start, end = MARGIN - beyond, self._end + beyond
        self.image.paste(colour, (start, start, end, end))

    def corner(self, cell: int) -> tuple[int, int]:
        top, left = (MARGIN + self.pitch * place for place in divmod(cell, self.size))
        return left, top

    def tint(self, cell: int, colour: Colour) -> None:
        left, top = self.corner(cell)
        self.image.paste(colour, (left, top, left + self.pitch, top + self.pitch))

    def tint_givens(self, board: Board) -> None:
        """Tells a given picture from an entry, as ink does for digits."""
        for cell, symbol in enumerate(board.givens.cells):
            if symbol:
                self.tint(cell, GIVEN_TILE)

    def sheet(self, span: float = 1) -> Sheet:
        """A square, `span` cells a side, for `lay`."""
        return Sheet((round(span * self.pitch),) * 2)

    def lay(self, picture: Image.Image, cell: int, neighbour: int | None = None) -> None:
        """In the middle of the cell, or of the edge that it shares with its neighbour."""
        first, second = self.corner(cell), self.corner(cell if neighbour is None else neighbour)
        left, top = (
            (one + other + self.pitch - side) // 2
            for one, other, side in zip(first, second, picture.size, strict=True)
        )
        self.image.paste(picture, (left, top), picture)

    def rule(
        self,
        shapes: Iterable[Collection[int]] = (),
        ruling: Colour = CHALK,
        *,
        is_framed: bool = True,
    ) -> None:
        """Thin lines round each cell, heavy ones round each shape and the board, and numbers."""
        for cell in range(self.size**2):
            self._outline((cell,), ruling, THIN_LINE)
        for shape in (*shapes, range(self.size**2 if is_framed else 0)):
            self._outline(shape, CHARCOAL, THICK_LINE)
        self.number_lines()

    def title(self, text: str) -> None:
        at = self.image.width / 2, MARGIN / 2
        ImageDraw.Draw(self.image).text(at, text, CHARCOAL, font("medium", 26), anchor="mm")

    def number_lines(self) -> None:
        pen = ImageDraw.Draw(self.image)
        for line in range(self.size):
            along, beside = MARGIN + self.pitch * (line + 0.5), 0.58 * MARGIN
            for at in ((along, beside), (beside, along)):
                pen.text(at, str(line + 1), GREY, font("regular", 19), anchor="mm")

    def _outline(self, shape: Collection[int], colour: Colour, thickness: int) -> None:
        half = thickness // 2
        for cell in shape:
            left, top = self.corner(cell)
            right, bottom = left + self.pitch, top + self.pitch
            edges = (
                (left, top, right, top),
                (right, top, right, bottom),
                (left, bottom, right, bottom),
                (left, top, left, bottom),
            )
            sides = open_sides(cell, shape, self.size)
            for (x, y, r, b), is_open in zip(edges, sides, strict=True):
                if is_open:
                    self.image.paste(colour, (x - half, y - half, r + half, b + half))
