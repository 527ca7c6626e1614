"""Each test here fails if one guard against a silent wrong answer is taken out."""

from dataclasses import replace

import numpy as np
import pytest

from gridglance.vision.decode.decoding import decode
from gridglance.vision.decode.priors import puzzle_score
from gridglance.vision.families.proposers import proposers_of
from gridglance.vision.measure import digit_board
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.occlusion import occlusion
from gridglance.vision.nets.digits import GLYPHS
from gridglance.vision.options import Corrections, ReadOptions
from gridglance.vision.read import Attempt
from gridglance.vision.reading import GridCandidate
from tools.drawing.assets import bundled_assets
from tools.drawing.families import queens, slide
from tools.drawing.presets import LIGHT
from tools.drawing.rng import Rng
from tools.drawing.screen import paint


def measured(screen, covered=(), **changes):
    """At the true grid. The finder says that something lies over the `covered` cells."""
    size = screen.grid.size
    candidate = GridCandidate.between(screen.grid.corners, size)
    candidate.presence.flat[list(covered)] = 0
    return Measurements(screen.image, replace(candidate, **changes), ReadOptions(ocr="builtin"))


def read(cells, puzzle):
    return decode(next(iter(proposers_of(puzzle).values()))(cells), Corrections())


def screen_of(family, size):
    _, scene = family.proper_scene(Rng(0), bundled_assets(), size)
    return paint(Rng(0), bundled_assets(), replace(scene, layout="crop"))


def test_a_grid_that_fits_the_lattice_worse_scores_lower_though_it_solves(drawn):
    screen = drawn(LIGHT).screen
    placed, slipped = (read(measured(screen, lag=lag), "sudoku") for lag in (0, 0.5))
    assert placed.is_proved and slipped.is_proved
    assert puzzle_score(slipped.facts, 0.9) < puzzle_score(placed.facts, 0.9) - 1


def test_a_grid_that_is_bent_inwards_is_in_its_own_place(drawn):
    dart = np.array([(0, 0), (400, 0), (60, 60), (0, 400)], np.float32)
    cells = replace(measured(drawn(LIGHT).screen), candidate=GridCandidate.between(dart, 4))
    attempt = Attempt(None, cells, None)
    assert not attempt.holds(dart)
    assert attempt.overlaps(attempt)


def test_what_is_left_beside_a_large_cover_is_not_answered_for_solving_by_luck(drawn):
    game = drawn(LIGHT, size=4)
    empty = [cell for cell, symbol in enumerate(game.position.cells) if not symbol]
    assert read(measured(game.screen, empty[:2]), "sudoku").is_proved
    assert read(measured(game.screen, empty), "sudoku").refusal.status == "unsure"


def test_queens_with_a_whole_line_out_of_sight_gets_no_answer():
    screen = screen_of(queens, 6)
    assert read(measured(screen, range(31, 36)), "queens").is_proved
    assert "whole row or column" in read(measured(screen, range(30, 36)), "queens").refusal.reason


def test_two_covered_tiles_leave_the_order_open():
    screen = screen_of(slide, 3)
    tiles = [cell for cell, mark in enumerate(screen.marks) if mark.text]
    assert read(measured(screen, tiles[:1]), "slide").is_proved
    assert "order" in read(measured(screen, tiles[:2]), "slide").refusal.reason


def test_a_cell_that_shows_a_number_is_no_gap_however_the_number_is_misread():
    screen = screen_of(slide, 3)
    cells, gap = measured(screen), [mark.text for mark in screen.marks].index("")
    assert not read(cells, "slide").evidence.unexplained
    glyphs = digit_board.glyphs_of(cells)
    glyphs.chances[gap] = 0.01 * np.equal(GLYPHS, "") + 0.99 * np.equal(GLYPHS, "1")
    glyphs.written[gap] = 0.99
    assert "no gap" in read(cells, "slide").evidence.unexplained.reason


def test_a_digit_that_only_its_copies_name_stays_hidden(drawn, monkeypatch):
    game = drawn(LIGHT)
    cell = game.position.cells.index(3)

    def overruling(image, grid, glyphs, probabilities, *_):
        return np.where(np.arange(81)[:, None] == cell, np.eye(10)[8], probabilities)

    monkeypatch.setattr(digit_board, "seen_through", overruling)
    assert read(measured(game.screen), "sudoku").hidden == {cell}


@pytest.mark.parametrize(
    ("dark", "suspected", "hidden"),
    [([0, 1, 10], [0, 1], [0, 1, 10]), (range(9), [0], [0])],
    ids=["a panel", "a highlighted row"],
)
def test_a_cell_of_a_covers_colour_beside_it_is_covered_too(drawn, dark, suspected, hidden):
    papers = np.where(np.isin(range(81), dark)[:, None], (70, 70, 80), 255.0)
    suspicion = np.isin(range(81), suspected) * 1.0
    found = occlusion(measured(drawn(LIGHT).screen), suspicion, np.ones(81), papers)
    assert np.flatnonzero(found > 0.5).tolist() == hidden


@pytest.mark.parametrize("pattern", ["diamond", "lattice", "hatching"])
def test_a_pattern_in_every_empty_cell_is_no_cover(drawn, pattern):
    game = drawn(LIGHT | {"placeholder": pattern})
    empty = np.equal(game.position.cells, 0) * 1.0
    assert not occlusion(measured(game.screen), empty.copy(), empty).any()
    reading = game.read()
    assert (reading.cells, reading.is_proved) == (game.position.cells, True)
