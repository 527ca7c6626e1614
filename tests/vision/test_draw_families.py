"""The boards and answers of KenKen, Futoshiki, Binairo, Zip and the slide puzzle's other goals."""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import pytest

from gridglance.findings import Findings, examine
from gridglance.overlay import StepPictures, clean_picture, draw
from gridglance.position import Position
from gridglance.solver import Board, Markings, family_named, new_puzzle, solve
from gridglance.solver.model.hint import Link, Step
from gridglance.solver.model.markings import Inequality, MathCage, Wall
from gridglance.vision.draw import Overlay, draw_overlay
from gridglance.vision.draw.colours import ADDED, CHARCOAL, GREY, HINT, WRONG
from gridglance.vision.draw.hints.close_up import close_up
from gridglance.vision.draw.typeface import font
from gridglance.vision.families.zip.draw import BAND_INK
from gridglance.vision.image.grid import UNIT_SQUARE, Grid
from gridglance.vision.reading import Lettering, Reading
from tests.vision.pixels import cells_with, changed, coloured, cut

CAGES = (
    MathCage(13824, "*", (0, 1, 2, 3, 4, 5, 6)),
    MathCage(2, "/", (7, 11)),
    MathCage(1, "-", (8, 12)),
    MathCage(12, None, (9, 10, 13, 14)),
    MathCage(3, None, (15,)),
)
KENKEN = Board(family_named("kenken").rules(4, Markings(math_cages=CAGES)), (0,) * 16)
SNAKE = tuple(row * 5 + (4 - col if row % 2 else col) for row in range(5) for col in range(5))
WALLS = tuple(Wall(a, a + 5) for a in range(20) if abs(SNAKE.index(a) - SNAKE.index(a + 5)) > 1)
WAYPOINTS = tuple({0: 1, 12: 2, 24: 3}.get(cell, 0) for cell in range(25))
ZIP = Board(family_named("zip").rules(5, Markings(walls=WALLS)), WAYPOINTS)


def edges_in(mask, grid):
    """Each two neighbours between which the mask runs."""
    middles, size = grid.quads.mean(axis=1), grid.size
    pairs = [(a, b) for a in range(size**2) for b in (a + 1, a + size) if b < size**2]
    pairs = [(a, b) for a, b in pairs if b == a + size or b % size]
    spots = {pair: middles[list(pair)].mean(axis=0).astype(int) for pair in pairs}
    return {pair for pair, (x, y) in spots.items() if mask[y - 9 : y + 9, x - 9 : x + 9].any()}


def along(path):
    return {tuple(sorted(edge)) for edge in pairwise(path)}


def test_the_font_has_the_operators():
    missing = bytes(font("medium", 20).getmask("\u4e00"))
    labels = "".join(cage.label for cage in CAGES)
    assert all(bytes(font("medium", 20).getmask(sign)) != missing for sign in labels)


def test_kenken_has_heavy_lines_round_its_cages_and_a_target_in_the_first_cell_of_each():
    image, reading = clean_picture(KENKEN)
    inside = {(a, b) for cage in CAGES for a in cage.cells for b in cage.cells}
    every_edge = edges_in(np.ones(image.shape[:2], bool), reading.grid)
    assert edges_in(coloured(image, CHARCOAL), reading.grid) == every_edge - inside
    written = {c for c in range(16) if cut(image, reading, c)[8:-8, 8:-8].min() < 100}
    assert written == {cage.cells[0] for cage in CAGES}


def test_an_answer_wipes_a_kenkens_notes_and_keeps_clear_of_its_longest_target():
    bare = np.full((400, 400, 3), 255, np.uint8)
    look = Lettering(tuple("8888"), 0.7, (0.5, 0.5), 0.2, {})
    reading = Reading(Grid.from_corners(400 * UNIT_SQUARE, 4), KENKEN.cells, look, KENKEN.rules)
    for cage in CAGES:
        label = f"{cage.target}{'x' * bool(cage.op)}"
        cv2.putText(cut(bare, reading, cage.cells[0]), label, (6, 24), 0, 0.75, (0, 0, 0), 2)
    noted = bare.copy()
    cv2.putText(cut(noted, reading, 0), "1 2 4", (12, 80), 0, 0.6, (90, 90, 90))
    answer = Overlay(dict.fromkeys(range(16), 1))
    drawn = draw_overlay(noted, replace(reading, notes={0: frozenset({1, 2, 4})}), answer)
    assert not changed(bare, drawn)[bare.min(axis=2) < 200].any()
    first, second = (cut(changed(bare, drawn, 30), reading, cell) for cell in (0, 1))
    assert (first ^ second).sum() < 0.02 * second.sum(), (
        "the digit is whole, and the notes are gone"
    )


@pytest.mark.parametrize(("smaller", "larger"), [(5, 6), (6, 5), (5, 9), (9, 5)])
def test_a_futoshiki_sign_lies_in_the_gap_and_points_at_the_smaller(smaller, larger):
    def board(*signs):
        return Board(family_named("futoshiki").rules(4, Markings(inequalities=signs)), (0,) * 16)

    plain, reading = clean_picture(board())
    signed = board(Inequality(smaller, larger))
    sign = changed(plain, clean_picture(signed)[0], 100)
    assert not cells_with(sign, reading)
    small, large = reading.grid.quads[[smaller, larger]].mean(axis=1)
    way = (large - small) / np.linalg.norm(large - small)
    forwards, across = ((np.argwhere(sign)[:, ::-1] - small) @ [way, way[::-1]]).T
    is_near = forwards < np.quantile(forwards, 0.25)
    assert np.ptp(across[is_near]) < 0.7 * np.ptp(across)

    findings = Findings("answer", "solved", solve(signed).solution)
    drawn = draw(Position(signed), findings)
    assert cells_with(changed(plain, drawn, 100), reading) == set(range(16))
    assert changed(plain, drawn, 100)[sign].all()


def test_binairo_is_drawn_in_discs_of_two_colours():
    rules = family_named("tango").rules(14, Markings(distinct=True))
    image, reading = clean_picture(Board(rules, (1, 2) + (0,) * 194))
    first, second = (cut(image, reading, cell)[5:-5, 5:-5] for cell in (0, 1))
    assert (changed(first, first[0, 0], 60) ^ changed(second, second[0, 0], 60)).mean() < 0.05
    assert changed(first, second, 100).mean() > 0.4


def test_a_zip_board_shows_its_walls_and_the_path_so_far():
    image, reading = clean_picture(replace(ZIP, drawn=SNAKE[:7]))
    assert edges_in(coloured(image, CHARCOAL), reading.grid) == set(WALLS)
    assert edges_in(coloured(image, BAND_INK), reading.grid) == along(SNAKE[:7])


def test_a_highlight_leaves_a_zips_walls_as_thick_as_they_were():
    image, reading = clean_picture(ZIP)
    drawn = draw_overlay(image, reading, Overlay(region=frozenset({1, 2})))
    wall = cut(coloured(image, CHARCOAL), reading, 1)
    assert wall.any()
    assert cut(drawn, reading, 1)[wall].max() < 100


def test_a_zips_answer_is_one_line_that_leaves_the_numbers_showing():
    position = Position.seen(*clean_picture(ZIP))
    drawn, reading = draw(position, examine(position, "answer")), position.reading
    assert edges_in(coloured(drawn, ADDED), reading.grid) == along(SNAKE)
    for cell in (0, 12, 24):
        assert not cut(changed(position.image, drawn), reading, cell)[55:-55, 55:-55].any()


def test_a_wrong_turn_is_rubbed_out_and_marked_under_a_zips_answer():
    rules = family_named("zip").rules(5, Markings(walls=WALLS[1:]))
    astray = Board(rules, WAYPOINTS, drawn=(0, 5, 6, 7))
    solution = tuple(SNAKE.index(cell) + 1 for cell in range(25))
    drawn = draw(Position(astray), Findings("answer", "solved", solution, frozenset({5})))
    reading = clean_picture(astray)[1]
    assert not edges_in(coloured(drawn, BAND_INK), reading.grid)
    assert cells_with(coloured(drawn, WRONG), reading) == {5}


def test_the_part_of_a_zips_path_that_is_not_forced_is_a_grey_dashed_line():
    solution = tuple(SNAKE.index(cell) + 1 for cell in range(25))
    findings = Findings("answer", "several_solutions", solution, undecided=frozenset(SNAKE[13:24]))
    drawn, grid = draw(Position(ZIP), findings, captioned=False), clean_picture(ZIP)[1].grid
    assert edges_in(coloured(drawn, ADDED), grid) == along(SNAKE[:13])
    assert edges_in(coloured(drawn, GREY), grid) == along(SNAKE[12:])


def test_a_zip_step_shows_its_stretch_and_the_edges_that_it_joins_cuts_and_supposes():
    board = replace(ZIP, drawn=SNAKE[:3])
    step = Step("", "", "", places=((3, 4), (4, 5)), joins=((20, 21),), cuts=((16, 17),))
    step = replace(step, links=(Link(((10, 0),), ((11, 0),), False),))
    drawn = StepPictures(Position(board)).draw(board, step)
    image, reading = clean_picture(board)
    _, grid = close_up(image, reading.grid)
    found = [edges_in(coloured(drawn, colour), grid) for colour in (ADDED, HINT, WRONG, GREY)]
    assert found == [{(2, 3), (3, 4)}, {(20, 21)}, {(16, 17)}, {(10, 11)}]


def test_a_slide_puzzle_with_another_goal_names_it_on_the_board_and_shows_it_in_the_answer():
    rules = family_named("slide").rules(3, Markings(goal="spiral"))
    board = new_puzzle(rules, "easy", 1)
    usual = Board(family_named("slide").rules(3), board.cells)
    assert changed(clean_picture(board)[0], clean_picture(usual)[0]).any()
    findings = examine(Position(board), "answer")
    assert len(draw(Position(board), findings)) > len(draw(Position(usual), findings)) + 120
