"""Answers that can be read at a glance."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from gridglance.findings import Findings, examine
from gridglance.overlay import clean_picture, draw
from gridglance.position import Position
from gridglance.solver import Board, Cage, family_of, new_puzzle, solve, sudoku_rules
from gridglance.solver.model.repair import Repair
from gridglance.vision.draw import Overlay, draw_overlay
from gridglance.vision.draw.colours import ADDED, DOUBT, GREY, WRONG
from gridglance.vision.image.grid import UNIT_SQUARE, Grid
from gridglance.vision.image.squaring import squared
from tests.vision.pixels import cells_with, changed, coloured, cut

SOLVED = (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)


def seen(board):
    return Position.seen(*clean_picture(board))


def answer(position, mode="answer", **options):
    return draw(position, examine(position, mode, **options), captioned=False)


def ringed(picture, reading):
    """The cell round which the amber ring lies."""
    y, x = np.argwhere(coloured(picture, DOUBT)).mean(axis=0)
    return int(np.linalg.norm(reading.grid.quads.mean(axis=1) - (x, y), axis=1).argmin())


@pytest.mark.parametrize("tile", [(255, 255, 255), (30, 50, 35), (120, 200, 90)])
def test_each_fruit_to_place_has_a_frame_and_a_plate_that_no_given_has(tile):
    board = new_puzzle("fruit", "easy", 1)
    image, reading = clean_picture(board)
    for cell in range(64):
        patch = cut(image, reading, cell)
        patch[coloured(patch, patch[8, 8])] = tile
    drawn = answer(Position.seen(image, reading))
    empty = {cell for cell, fruit in enumerate(board.cells) if not fruit}
    framed = {c for c in range(64) if cut(coloured(drawn, ADDED), reading, c).mean() > 0.15}
    assert framed == empty
    assert all(cut(changed(image, drawn, 40), reading, cell).mean() > 0.7 for cell in empty)


def test_what_solutions_share_is_the_answer_and_the_rest_a_small_grey_example():
    loose = {0, 1, 8, 9}
    cells = tuple(0 if cell in loose | {7, 14} else digit for cell, digit in enumerate(SOLVED))
    position = seen(Board(sudoku_rules(4), cells))
    drawn, reading = answer(position), position.reading
    assert cells_with(coloured(drawn, GREY) > coloured(position.image, GREY), reading) >= loose
    assert cells_with(np.ptp(drawn, axis=2) > 100, reading) == {7, 14}

    def height(cell):
        ink = cut(changed(position.image, drawn, 90), reading, cell)[30:-30, 30:-30]
        return np.ptp(np.nonzero(ink)[0])

    assert 0 < max(map(height, loose)) < 0.8 * height(7)


def test_an_example_fruit_has_no_blue_frame():
    board = new_puzzle("fruit", "easy", 1)
    position, solution = seen(board), solve(board).solution
    empty = {cell for cell, fruit in enumerate(board.cells) if not fruit}
    loose = frozenset(sorted(empty)[:5])
    findings = Findings("answer", "several_solutions", solution, undecided=loose)
    drawn = draw(position, findings, captioned=False)
    assert cells_with(coloured(drawn, ADDED), position.reading) == empty - loose
    assert cells_with(changed(position.image, drawn, 90), position.reading) == empty


@pytest.mark.parametrize("puzzle", ["fruit", "sudoku"])
def test_each_repair_is_ringed_and_only_an_answer_shows_what_follows(puzzle):
    board = new_puzzle(puzzle, "easy", 1)
    solution, size = solve(board).solution, board.rules.size
    empty = {cell for cell, symbol in enumerate(board.cells) if not symbol}
    wrong = min(cell for cell in empty if cell > 3 * size)
    position = seen(board.with_symbol(wrong, solution[wrong] % 4 + 1))
    repairs = (Repair(frozenset({wrong}), solution), Repair(frozenset({size + 1}), None))
    findings = Findings("answer", "no_solution", repairs=repairs)

    first = draw(position, findings, captioned=False)
    assert ringed(first, position.reading) == wrong
    assert cells_with(changed(position.image, first, 90), position.reading) >= empty
    other = draw(position, replace(findings, mode="hint", shown_repair=1), captioned=False)
    assert ringed(other, position.reading) == size + 1
    x, y = position.reading.grid.quads.mean(axis=1).astype(int).T
    assert not changed(position.image, other)[y, x].any()
    assert not coloured(other, WRONG).any(), "nobody is blamed"


def test_a_cage_with_a_wrong_sum_is_ringed_as_one_shape_and_its_sum_stays_whole():
    board = new_puzzle("sudoku", "easy", 2, size=6, variants=["killer"])
    markings = board.rules.markings
    cage = max(markings.cages, key=lambda cage: len(cage.cells))
    cages = [Cage(own.total + (own == cage), own.cells) for own in markings.cages]
    rules = family_of(board.rules).rules(6, replace(markings, cages=cages))
    position = seen(Board(rules, board.cells))
    repair = Repair(frozenset(cage.cells), None, marking="cages")
    drawn = draw(position, Findings("mistakes", "no_solution", repairs=(repair,)), captioned=False)

    ring = cv2.dilate(coloured(drawn, DOUBT).astype(np.uint8), np.ones((9, 9)))
    (outline,), _ = cv2.findContours(ring, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    middles = position.reading.grid.quads.mean(axis=1).tolist()
    inside = {c for c, at in enumerate(middles) if cv2.pointPolygonTest(outline, at, False) > 0}
    assert inside == set(cage.cells)
    before, after = (cut(p, position.reading, cage.cells[0]) for p in (position.image, drawn))
    assert not changed(before, after)[8:40, 8:40][before[8:40, 8:40].max(axis=2) < 60].any()


def paint_discs(patch, notes):
    for note in notes:
        at = [round(len(patch) * (place + 0.5) / 3) for place in divmod(note, 3)[::-1]]
        cv2.circle(patch[1:-1, 1:-1], (at[0] - 1, at[1] - 1), len(patch) // 6, (135, 75, 130), -1)
        cv2.putText(patch, str(note + 1), (at[0] - 6, at[1] + 6), 0, 0.6, (255, 255, 255), 2)


def paint_buttons(patch, notes):
    for note in range(9):
        top, left = (7 + 29 * place for place in divmod(note, 3))
        patch[top : top + 24, left : left + 24] = (110, 115, 125) if note in notes else 225
        cv2.putText(patch, str(note + 1), (left + 7, top + 17), 0, 0.45, (40, 40, 40))


@pytest.mark.parametrize("paint", [paint_discs, paint_buttons])
@pytest.mark.parametrize("notes", [range(9), (2, 5, 8), (0, 2, 6, 8), (0, 1, 2, 3, 6, 7, 8)])
def test_notes_on_discs_and_buttons_are_wiped_whole(paint, notes):
    board = new_puzzle("sudoku", "easy", 1)
    cell = next(cell for cell in (10, 13, 16, 37, 40, 43, 64) if not board.cells[cell])
    bare, reading = clean_picture(board)
    noted = bare.copy()
    paint(cut(noted, reading, cell), notes)
    assert not changed(bare, draw_overlay(noted, reading, Overlay({cell: 0})), 20).any()


@pytest.mark.parametrize("mode", ["answer", "mistakes"])
def test_a_digit_that_is_thought_to_be_covered_stays_in_the_picture(mode):
    board = Board(sudoku_rules(4), (0, *SOLVED[1:]))
    image, reading = clean_picture(board)
    unseen = frozenset({5})
    reading = replace(reading, cells=board.with_symbol(5, 0).cells, hidden=unseen, unshown=unseen)
    drawn = answer(Position.seen(image, reading), mode)
    digit = cut(image, reading, 5).max(axis=2) < 60
    digit[:10] = digit[-10:] = digit[:, :10] = digit[:, -10:] = False
    difference = cut(changed(image, drawn), reading, 5)
    assert difference[digit].mean() < 0.15
    assert difference.any() == (mode == "answer"), "the answer stands beside it"
    ringed_too = answer(Position.seen(image, replace(reading, doubtful=unseen)), mode)
    ink = np.ptp(drawn, axis=2) > 100
    assert (ringed_too[ink] == drawn[ink]).all(), "the ring of doubt hides none of the answer"


@pytest.mark.parametrize(
    ("mark", "colour"),
    [("wrong", WRONG), ("corrected", WRONG), ("lost", WRONG), ("suspect", DOUBT)],
)
def test_a_frame_shows_on_a_cell_of_its_own_colour(mark, colour):
    image, reading = clean_picture(Board(sudoku_rules(4), (0,) * 16))
    image[:] = colour
    drawn = cut(draw_overlay(image, reading, Overlay(marks={5: mark})), reading, 5)
    assert changed(drawn[len(drawn) // 2 :], np.array(colour), 120).mean() > 0.03


@pytest.mark.parametrize("quarters", [0, 1])
@pytest.mark.parametrize("gap", [0, 14])
def test_a_screenshots_wobbly_grid_is_squared_and_keeps_the_gaps_between_its_boxes(quarters, gap):
    even = Grid.from_corners(20 + 540 * UNIT_SQUARE, 9).quads
    even = even + gap * (np.stack(np.divmod(np.arange(81), 9)[::-1], axis=1) // 3)[:, None]
    wobbly = even.copy()
    wobbly[::4] += np.random.default_rng(1).uniform(-12, 12, wobbly[::4].shape)
    grid = Grid(wobbly.astype(np.float32)).turned(quarters)
    found = squared(grid, np.full((620, 620, 3), 40, np.uint8))
    assert np.abs(found.quads - Grid(even).turned(quarters).quads).max() < 1


def test_a_photos_grid_is_left_as_it_was_found():
    grain = np.random.default_rng(1).integers(150, 170, (620, 620, 3), np.uint8)
    slightly_tilted = Grid.from_corners([(20, 20), (560, 26), (566, 560), (18, 564)], 9)
    assert squared(slightly_tilted, grain) is slightly_tilted
    tilted = Grid.from_corners([(40, 20), (560, 50), (530, 570), (10, 540)], 9)
    assert squared(tilted, np.zeros_like(grain)) is tilted
