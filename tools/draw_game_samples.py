"""Draw the bundled samples of the slide puzzle, Queens and Tango, as plain phone games."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from gridglance.solver import Board, Label, family_of, format_label, new_puzzle, solve
from gridglance.solver.model.rules import side_by_side
from gridglance.vision.families.drawings import stock_look
from gridglance.vision.reading import Artwork, Colour
from tools.drawing.assets import CHECKOUT, bundled_assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.lattice import Lattice
from tools.drawing.rng import BLACK, WHITE, mix, opposite

PAGE, BOARD = (540, 860), Box(30, 190, 480, 480)
LIGHT, DARK, TEAL = (250, 249, 246), (24, 26, 34), (20, 135, 140)
PASTELS = [
    (246, 178, 200), (158, 206, 250), (255, 214, 150), (176, 226, 176), (204, 184, 244),
    (240, 238, 150), (250, 150, 128), (150, 222, 216), (214, 214, 218),
]  # fmt: skip


@dataclass(frozen=True)
class Page:
    canvas: Canvas
    paper: Colour
    board: Board

    @property
    def cells(self) -> list[Box]:
        size = self.board.rules.size
        pitch, steps = BOARD.width / size, np.arange(size)
        lattice = Lattice(steps * pitch, steps * pitch, pitch, pitch, np.zeros((size, size), int))
        return [lattice.cell(cell).moved(BOARD.x, BOARD.y) for cell in range(size * size)]

    def ink(self, strength: float) -> Colour:
        return mix(self.paper, opposite(self.paper), strength)

    def write(self, text: str, box: Box, height: float, colour: Colour) -> None:
        self.canvas.text(text, box.centre, height, bundled_assets().families[0][1], colour)

    def place_pieces(self, share: float) -> None:
        look = stock_look(self.board.rules)
        assert isinstance(look, Artwork)
        for box, symbol in zip(self.cells, self.board.cells, strict=True):
            if symbol:
                self.canvas.picture(look.stock[symbol], box.centre, box.side * share)


def paint_slide(page: Page) -> None:
    page.canvas.fill(BOARD.inset(-6), page.ink(0.1), 18)
    for box, tile in zip(page.cells, page.board.cells, strict=True):
        if tile:
            page.canvas.fill(box.inset(5).moved(0, 3), mix(TEAL, BLACK, 0.35), 14)
            page.canvas.fill(box.inset(5), TEAL, 14)
            page.write(str(tile), box, box.side * 0.32, WHITE)


def paint_queens(page: Page) -> None:
    regions, cells, ink = page.board.rules.markings.regions, page.cells, (40, 40, 52)
    page.canvas.fill(BOARD.inset(-4), ink, 6)
    for box, region in zip(cells, regions, strict=True):
        page.canvas.fill(box, PASTELS[region - 1])
    for first, second in side_by_side(page.board.rules.size):
        end = cells[second].at(*((0, 1) if second == first + 1 else (1, 0)))
        width = 1 if regions[first] == regions[second] else 3
        page.canvas.line(cells[second].at(0, 0), end, ink, width)
    for cell in page.board.crossed:
        page.write("x", cells[cell], cells[cell].side * 0.24, ink)
    page.place_pieces(0.6)


def paint_tango(page: Page) -> None:
    board, cells = page.board, page.cells
    page.canvas.fill(BOARD.inset(-1), page.ink(0.16))
    for box, given in zip(cells, board.givens.cells, strict=True):
        page.canvas.fill(box.inset(1), page.ink(0.08 * bool(given)))
    page.place_pieces(0.5)
    for first, second, same in board.rules.markings.signs:
        spot = Box.around(
            cells[second].at(*((0, 0.5) if second == first + 1 else (0.5, 0))), 22, 22
        )
        page.canvas.fill(spot, page.paper, 11)
        page.write("=" if same else "x", spot.moved(0, -2), 16, page.ink(0.7))


def begun(board: Board, entries: int) -> Board:
    """With some right entries, and crosses along the row of each queen."""
    answer, size = solve(board).solution or (), board.rules.size
    missing = [cell for cell, symbol in enumerate(answer) if symbol != board.cells[cell]]
    for cell in missing[1::3][:entries]:
        board = board.with_symbol(cell, answer[cell], entered=True)
    if "crossed" in family_of(board.rules).play.marks:
        rows = {cell // size for cell in board.entered}
        crossed = {cell for cell in range(size * size) if cell // size in rows} - board.entered
        board = replace(board, crossed=frozenset(crossed))
    return board


def draw(name: str, painter: Callable[[Page], None], paper: Colour, board: Board) -> None:
    page = Page(Canvas(*PAGE, paper), paper, board)
    page.write(family_of(board.rules).title, Box(0, 50, PAGE[0], 50), 26, page.ink(0.85))
    page.write("01:24", Box(0, 120, PAGE[0], 30), 14, page.ink(0.55))
    for left, word in ((30, "Undo"), (280, "New game")):
        button = Box(left, 730, 230, 56)
        page.canvas.fill(button, page.ink(0.08), 28)
        page.write(word, button, 15, page.ink(0.75))
    painter(page)
    path = CHECKOUT / "samples" / f"{name}.png"
    page.canvas.image.save(path, optimize=True)
    label = format_label(Label.of(board, ("drawn", "phone")))
    path.with_suffix(".txt").write_text(label, encoding="utf-8")


def main() -> None:
    draw("slide-light", paint_slide, LIGHT, new_puzzle("slide", "medium", 1))
    draw("slide-3x3-dark", paint_slide, DARK, new_puzzle("slide", "medium", 2, size=3))
    draw("queens-light", paint_queens, LIGHT, new_puzzle("queens", "hard", 1))
    draw("queens-dark", paint_queens, DARK, begun(new_puzzle("queens", "medium", 2, size=7), 2))
    draw("tango-light", paint_tango, LIGHT, new_puzzle("tango", "medium", 1))
    draw("tango-dark", paint_tango, DARK, begun(new_puzzle("tango", "medium", 2), 6))


if __name__ == "__main__":
    main()
