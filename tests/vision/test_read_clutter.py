"""A mark that hides nothing is ignored, and a cell that may be hidden is unknown."""

import numpy as np
import pytest
from PIL import Image

from gridglance.solver import Board, solve, sudoku_rules
from gridglance.vision.measure.covered_digits import seen_through
from gridglance.vision.measure.digits import see_glyphs
from tools.drawing.assets import bundled_assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.clutter import KINDS, Clutter, hiding, lost_share
from tools.drawing.presets import DARK, LIGHT
from tools.drawing.rng import Rng
from tools.drawing.screen import cluttered
from tools.drawing.strokes import paths_of


def canvas_of(game):
    canvas = Canvas(*game.image.shape[1::-1], (0, 0, 0))
    canvas.image.paste(Image.fromarray(game.image))
    return canvas


def cells_of(game, filled):
    return [cell for cell, value in enumerate(game.position.cells) if bool(value) == filled]


def misread(game, reading):
    return {cell for cell, value in enumerate(game.position.cells) if reading.cells[cell] != value}


@pytest.mark.parametrize("shape", ["cross", "tick", "triangle", "slash"])
def test_thin_marks_in_empty_cells_are_ignored(drawn, shape):
    game = drawn(LIGHT)
    canvas = canvas_of(game)
    for cell in cells_of(game, filled=False)[::7]:
        box = game.screen.lattice.cell(cell)
        paths = [path * box.side * 0.33 + box.centre for path in paths_of(Rng(cell), shape)]
        canvas.curves(paths, (220, 60, 40), box.side * 0.04)
    reading = game.read(np.asarray(canvas.image))
    assert (reading.cells, reading.hidden, reading.is_proved) == (game.position.cells, set(), True)


def test_a_disc_over_a_digit_leaves_its_cell_unknown(drawn):
    game = drawn(LIGHT)
    canvas, cell = canvas_of(game), cells_of(game, filled=True)[12]
    box = game.screen.lattice.cell(cell).inset(8).moved(4, 3)
    canvas.fill(box, (90, 90, 90), box.side)
    assert game.read(np.asarray(canvas.image)).hidden == {cell}


@pytest.mark.parametrize("colour", [(60, 60, 60), (238, 238, 238)])
def test_cells_under_a_plain_banner_do_not_pass_for_empty(drawn, colour):
    game = drawn(LIGHT)
    canvas, board = canvas_of(game), game.screen.lattice.box
    pitch = board.height / 9
    canvas.fill(Box(board.x - 10, board.y - pitch, board.width + 20, 2.2 * pitch), colour, 20)
    reading = game.read(np.asarray(canvas.image))
    assert reading.hidden == set(range(9))
    assert reading.cells[9:] == game.position.cells[9:]


def test_cells_cut_off_by_the_edge_are_unknown(drawn):
    game = drawn(DARK)
    board = game.screen.lattice.box
    reading = game.read(game.image[: round(board.bottom - 0.72 * board.height / 9)])
    assert reading.hidden == set(range(72, 81))
    assert reading.cells[:72] == game.position.cells[:72]


@pytest.mark.parametrize("kind", KINDS)
def test_no_clutter_leads_to_a_wrong_answer(drawn, kind):
    game = drawn(DARK if len(kind) % 2 else LIGHT)
    screen = cluttered(Rng(kind), bundled_assets(), game.screen, [kind, kind])
    reading = game.read(screen.image)
    assert misread(game, reading) <= reading.doubtful
    if reading.is_proved:
        truth = Board(sudoku_rules(9), game.position.cells)
        assert solve(reading.board).solution == solve(truth).solution


def test_the_drawn_truth_tells_a_thin_mark_from_a_cover():
    place, rng = Box(80, 70, 40, 60), Rng(1)
    clutter = Clutter(Canvas(200, 200, (0, 0, 0)), rng, bundled_assets(), Box(0, 0, 200, 200))
    square = np.full((8, 8, 4), 255, np.uint8)
    clutter.picture(square, place.centre, 90, opacity=0.4)
    clutter.picture(square[:1].repeat(3, axis=1), place.centre, 90)
    assert hiding(lost_share(clutter.cover, place)) == 0
    clutter.picture(square, place.centre, 90)
    assert hiding(lost_share(clutter.cover, place)) == 1
    assert lost_share(clutter.cover, place.moved(-100, 100)) == 0.75


def test_a_given_that_half_shows_is_known_by_its_copies(drawn):
    game = drawn(LIGHT, seed="halves")
    board, canvas = Board(sudoku_rules(9), game.position.cells), canvas_of(game)
    needed = [
        cell
        for cell in cells_of(game, filled=True)
        if board.cells.count(board.cells[cell]) > 2
        and solve(board.with_symbol(cell, 0)).status != "solved"
    ][:3]
    for cell in needed:
        box = game.screen.lattice.cell(cell)
        canvas.fill(
            Box(box.x - 8, box.y - 20, box.width + 16, box.height / 2 + 22), (50, 90, 60), 9
        )
    reading = game.read(np.asarray(canvas.image))
    assert (reading.cells, reading.is_proved) == (board.cells, True)
    assert set(needed) <= reading.doubtful

    blind, covered = np.eye(10)[list(board.cells)], np.isin(range(81), needed) * 1.0
    blind[needed], image = 0.1, np.asarray(canvas.image)
    glyphs = see_glyphs(game.image, game.screen.grid.quads)
    probabilities = seen_through(image, game.screen.grid, glyphs, blind, covered, 1)
    assert tuple(probabilities.argmax(axis=1)) == board.cells


def test_a_board_under_a_wide_popup_is_placed_by_its_rim(drawn):
    game = drawn(DARK, size=6)
    canvas, board = canvas_of(game), game.screen.lattice.box
    popup = Box.around(board.centre, board.width * 0.86, board.height * 0.42)
    canvas.fill(popup, (236, 236, 242), 14)
    reading = game.read(np.asarray(canvas.image))
    assert np.abs(reading.grid.corners - game.screen.grid.corners).max() < board.width / 40
    assert reading.hidden >= {*range(13, 17), *range(19, 23)}
