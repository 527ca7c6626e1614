"""What the reader cannot see, or what is no puzzle, is never passed off as read."""

from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np
import pytest
from PIL import Image

from gridglance.solver import Board, solve, sudoku_rules
from gridglance.vision.decode.decoding import decode
from gridglance.vision.options import Corrections
from tools.drawing.assets import bundled_assets
from tools.drawing.canvas import Canvas
from tools.drawing.position import jigsaw, samurai, scattered
from tools.drawing.presets import DARK, LIGHT
from tools.drawing.rng import Rng
from tools.drawing.screen import paint


def is_answered(reading):
    return bool(reading and not reading.refusal and solve(reading.board).solution)


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize("look", [{"boardless": True}, {"dialog": True}], ids=["menu", "dialog"])
def test_menus_and_covered_boards_get_no_answer(drawn, look, seed):
    assert not is_answered(drawn(DARK | look, seed=seed).read())


@pytest.mark.parametrize("kind", ["jigsaw", "samurai", "minesweeper"])
def test_other_games_are_unsupported(drawn, kind):
    game, rng = drawn(LIGHT), Rng(kind)
    position = {
        "jigsaw": jigsaw(rng, scattered(rng, 9, 9, (3, 3))),
        "samurai": samurai(rng),
        "minesweeper": replace(scattered(rng, 9, 3, None), cells=(1, 1, 2, 0, 0, 0, 0, 3, 1) * 9),
    }[kind]
    scene = replace(game.scene, position=position, pitch=700 / position.size)
    reading = game.read(paint(rng, bundled_assets(), scene).image)
    assert reading.refusal.status == "unsupported"


def test_a_latin_square_with_clues_around_it_is_unsupported(drawn):
    game = drawn(LIGHT | {"box_line_width": 0}, size=4, board_pixels=320)
    canvas, font = Canvas(640, 640, LIGHT["paper"]), game.scene.face.given_font
    board = Image.fromarray(game.image).crop(game.screen.lattice.box.inset(-4).pixels())
    canvas.image.paste(board, (156, 156))
    for step, clue in enumerate("2312"):
        along = 200 + 80 * step
        for centre in ((along, 120), (along, 520), (120, along), (520, along)):
            canvas.text(clue, centre, 34, font, LIGHT["given_ink"])
    assert "clues around" in game.read(np.asarray(canvas.image)).refusal.reason


def test_whatever_blur_spoils_is_doubted(drawn):
    """Only a few digits are blurred, so that the board is answered and a misreading would count."""
    game, spoilt = drawn(LIGHT, seed="blur"), set()
    cells = game.position.cells
    for blur in (5, 7, 9, 11):
        image = game.image.copy()
        for area in (game.cell_area(cells.index(digit)) for digit in (3, 6, 8)):
            image[area] = cv2.GaussianBlur(image[area], (0, 0), blur)
        reading = game.read(image)
        misread = {cell for cell, true in enumerate(cells) if reading.cells[cell] != true}
        assert misread <= reading.doubtful
        spoilt |= misread
    assert spoilt


def test_a_digit_that_fades_into_another_passes_through_doubt(drawn):
    game = drawn(LIGHT)
    cell = game.position.cells.index(3)
    seen = []
    for share in np.linspace(0, 1, 15):
        image = game.image.copy()
        three, seven = (
            image[game.cell_area(game.position.cells.index(v))][:60, :60] for v in (3, 7)
        )
        three[:] = three * (1 - share) + seven * share
        reading = game.read(image)
        seen.append("?" if cell in reading.doubtful else reading.cells[cell])
    assert [state for state, _ in groupby(seen)] == [3, "?", 7]


def test_the_rules_mend_a_font_whose_every_1_looks_like_a_7(drawn):
    games = (drawn(LIGHT, seed=f"ones {n}") for n in range(20))
    game = next(game for game in games if game.position.cells.count(1) > 2)
    evidence = game.read().evidence
    ones = [cell for cell, value in enumerate(game.position.cells) if value == 1]
    evidence.symbols.probabilities[ones] = 0.3 * np.eye(10)[1] + 0.7 * np.eye(10)[7]
    reading = decode(evidence, Corrections())
    assert (reading.cells, reading.doubtful) == (game.position.cells, {*ones})


class TestTheRules:
    """One given that the board cannot do without is made to look like another digit."""

    @pytest.fixture
    def misread(self, drawn):
        game = drawn(LIGHT, seed="rules")
        cells, evidence = game.position.cells, game.read().evidence
        board = Board(sudoku_rules(9), cells)
        cell, neighbour = [cell for cell, value in enumerate(cells) if value and cell // 9 == 4][:2]

        def read(chance_of_truth, fixes=None):
            probabilities = evidence.symbols.probabilities.copy()
            probabilities[cell] = 0
            probabilities[cell, [cells[cell], cells[neighbour]]] = (
                chance_of_truth,
                1 - chance_of_truth,
            )
            symbols = replace(evidence.symbols, probabilities=probabilities)
            return decode(replace(evidence, symbols=symbols), Corrections(fixes or {}))

        return board, cell, read

    def test_correct_a_doubtful_cell_and_mark_it(self, misread):
        board, cell, read = misread
        assert (read(0.3).board, read(0.3).doubtful) == (board, {cell})

    def test_never_overrule_a_clear_one(self, misread):
        board, cell, read = misread
        assert read(0.02).cells[cell] != board.cells[cell]

    def test_yield_to_the_player(self, misread):
        board, cell, read = misread
        reading = read(0.02, fixes={cell: board.cells[cell]})
        assert (reading.board, reading.doubtful) == (board, frozenset())
