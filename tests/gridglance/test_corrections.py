"""Covered boards, and the player's word on them: each is judged by the picture that is drawn."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import gridglance
from gridglance.solver import FRUIT, Board, solve, sudoku_rules
from tools.drawing.assets import bundled_assets
from tools.drawing.presets import CREAM, DARK, LIGHT, draw_preset


class Covered:
    """A drawn screen to paint on."""

    def __init__(self, seed, look, size=9):
        scene, self.screen = draw_preset(seed, bundled_assets(), look, size=size)
        position, self.size = scene.position, size
        rules = sudoku_rules(size, position.box) if position.box else FRUIT
        self.board = Board(rules, position.cells)
        self.solution = solve(self.board).solution
        self.image = Image.fromarray(self.screen.image)
        self.pen = ImageDraw.Draw(self.image)
        self.corners = self.screen.grid.corners

    def box(self, cell):
        return self.screen.lattice.cell(cell)

    def popup(self, first_row, last_row):
        cells = range(first_row * self.size, (last_row + 1) * self.size)
        first, last = self.box(cells[0]), self.box(cells[-1])
        area = first.x - 9, first.y + 3, last.right + 9, last.bottom - 3
        self.pen.rounded_rectangle(area, 12, (236, 236, 242))
        self.pen.text(first.at(0.5, 0.3), "Mum: dinner is at 7", "black", font_size=30)
        return cells

    def scribble(self, cell):
        """So thickly that it could hide a symbol."""
        spots = np.random.default_rng(cell).uniform(0.1, 0.9, (70, 2))
        self.pen.line([self.box(cell).at(*spot) for spot in spots], (30, 60, 200), 12)

    def fixes(self, cells):
        size = self.size
        return [f"r{c // size + 1}c{c % size + 1}={self.board.cells[c]}" for c in cells]

    def solve(self, **options):
        return gridglance.solve(self.image, ocr="builtin", **options)

    def drawn(self, answer):
        """What the answer's picture shows, to a reader that is told where to look."""
        told = {"corners": self.corners, "puzzle": self.board.rules.name, "size": self.size}
        return gridglance.solve(answer.to_array(), ocr="builtin", **told).board.cells


def test_a_correction_counts_on_a_refused_reading():
    game = Covered("scribbles", CREAM, size=8)
    scribbled = range(0, 64, 3)
    for cell in scribbled:
        game.scribble(cell)
    with pytest.raises(gridglance.GridglanceError, match="no cell r99c1"):
        game.solve(set="r99c1=1")
    assert game.solve().status in ("unsure", "unsupported")
    answer = game.solve(set=game.fixes(scribbled))
    assert (answer.status, answer.solution.cells) == ("solved", game.solution)
    assert game.drawn(answer) == game.solution


def test_givens_under_a_popup_are_asked_for_and_then_drawn():
    game = Covered("popup", LIGHT)
    covered = game.popup(3, 4)
    givens = [cell for cell in covered if game.board.cells[cell]]
    refused = game.solve()
    assert (refused.status, refused.has_picture) == ("unsure", False)
    assert all([cell // 9 + 1, cell % 9 + 1] in refused.doubtful for cell in givens)
    assert "r4c1" in refused.message
    assert game.solve(set=game.fixes(givens)).solution.cells == game.solution
    # What shows in a covered cell is left in the picture, until the player says that it is empty.
    assert game.drawn(game.solve(set=game.fixes(covered))) == game.solution


def test_fruit_under_a_banner_is_drawn_with_pictures_from_the_corrected_cells():
    game = Covered("banner", CREAM, size=8)
    game.popup(0, 1)
    answer = game.solve(puzzle="fruit", corners=game.corners, set=game.fixes(range(64)))
    assert game.drawn(answer) == game.solution


def test_boxes_that_a_popup_hides_can_be_told():
    games = (Covered(f"tall {n}", DARK | {"box_line_width": 0}, size=6) for n in range(20))
    game = next(game for game in games if game.board.rules.box == (3, 2))
    told = {"corners": game.corners, "set": game.fixes(game.popup(2, 3))}
    turned = game.solve(box="2x3", **told)
    truth = solve(Board(sudoku_rules(6, (2, 3)), game.board.cells)).status
    assert (turned.box, turned.status) == ([2, 3], truth) != ([2, 3], "solved")
    answer = game.solve(box="3x2", **told)
    assert (answer.box, answer.suspects) == ([3, 2], [])
    assert game.drawn(answer) == game.solution


def test_a_hidden_cell_that_the_rest_settles_is_answered_and_named():
    game = Covered("spare", LIGHT)
    cell = next(
        cell
        for cell, symbol in enumerate(game.board.cells)
        if symbol and solve(game.board.with_symbol(cell, 0)).status == "solved"
    )
    game.pen.ellipse(game.box(cell).inset(4).pixels(), (20, 130, 250))
    answer = game.solve()
    assert answer.solution.cells == game.solution
    assert answer.doubtful == [[cell // 9 + 1, cell % 9 + 1]]


def test_the_player_may_say_whose_a_symbol_is():
    game = Covered("own", LIGHT)
    cell = game.board.cells.index(0)
    game.board = replace(game.board, cells=game.solution)
    (fix,) = game.fixes([cell])
    assert game.solve(set=fix.replace("=", "=+")).board.entered == {cell}
    assert game.solve(set=fix.replace("=", "=!")).board.entered == set()
