"""Markings on a clean board, and an answer that leaves them whole on any board."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from gridglance.overlay import clean_picture
from gridglance.pipeline import read_image
from gridglance.solver import Board, new_puzzle, parse_board, solve
from gridglance.solver.families import family_named
from gridglance.solver.model.markings import Cage, Markings
from gridglance.vision.draw import Overlay, draw_overlay
from gridglance.vision.draw.colours import CHARCOAL
from gridglance.vision.image.grid import UNIT_SQUARE, Grid
from gridglance.vision.options import ReadOptions
from gridglance.vision.reading import Artwork, Lettering, Reading
from tests.vision.pixels import changed, cut

SUDOKU = family_named("sudoku")
CAGES = (
    Cage(10, (0, 1, 4, 5)),
    Cage(7, (2, 3)),
    Cage(3, (6, 7)),
    Cage(14, (8, 9, 10, 11, 15)),
    Cage(6, (12, 13, 14)),
)
KILLER = SUDOKU.rules(4, Markings(cages=CAGES))
EMPTY = (0,) * 16
EIGHTS = Lettering(tuple("8888"), 0.7, (0.5, 0.5), 0.2, {})
NOTES = {cell: {1, 2, 3, 4} for cell in range(16)}


def app_killer(paper, ink, depth, sum_size):
    """An app's own way with cages: solid lines, and sums that stand inside them."""
    image = np.full((400, 400, 3), paper, np.uint8)
    for cage in CAGES:
        shape = np.kron(np.isin(np.arange(16), cage.cells).reshape(4, 4), np.ones((100, 100)))
        inner = cv2.erode(shape.astype(np.uint8), np.ones((2 * depth + 1,) * 2), borderValue=0)
        cv2.drawContours(image, cv2.findContours(inner, cv2.RETR_LIST, 1)[0], -1, ink, 2)
        top, left = (100 * place + depth + 4 for place in divmod(cage.cells[0], 4))
        at = (left, top + round(22 * sum_size))
        cv2.putText(image, str(cage.total), at, cv2.FONT_HERSHEY_SIMPLEX, sum_size, ink, 1)
    return image, Reading(Grid.from_corners(400 * UNIT_SQUARE, 4), EMPTY, EIGHTS, KILLER)


@pytest.mark.parametrize(
    ("paper", "ink", "depth", "sum_size"),
    [(255, (40, 40, 40), 5, 0.6), (20, (200, 200, 200), 13, 0.8)],
)
def test_an_answer_covers_no_sum_or_cage_line(paper, ink, depth, sum_size):
    image, reading = app_killer(paper, ink, depth, sum_size)
    markings = np.abs(image.astype(int) - paper).max(axis=2) > 60
    answer = Overlay(dict.fromkeys(range(16), 1), {0: "corrected", 2: "doubtful"})
    drawn = draw_overlay(image, reading, answer)
    assert not changed(image, drawn)[markings].any()

    ink_of = [cut(changed(image, drawn, 60), reading, cell).sum() for cell in (8, 9, 12, 13)]
    assert min(ink_of) > max(300, 0.99 * max(ink_of)), "a digit beside a sum is whole, not clipped"


@pytest.mark.parametrize("markings", [Markings(cages=CAGES), Markings(diagonals=True)])
def test_wiping_notes_leaves_the_markings_as_they_were(markings):
    board = Board(SUDOKU.rules(4, markings), EMPTY)
    bare, _ = clean_picture(board)
    noted, reading = clean_picture(replace(board, notes={c: NOTES[c] for c in (0, 2, 5, 6, 9)}))
    assert changed(bare, noted, 60).sum() > 2000
    wiped = draw_overlay(noted, reading, Overlay(dict.fromkeys(range(16), 0)))
    assert not changed(bare, wiped, 50).any()


def test_shaded_diagonals_gain_no_line_from_their_digits():
    board = Board(SUDOKU.rules(4), (3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0))
    image, reading = clean_picture(replace(board, notes={15: {1, 4}}))
    diagonal = replace(reading, rules=SUDOKU.rules(4, Markings(diagonals=True)))
    wiped = draw_overlay(image, diagonal, Overlay({15: 0}))
    assert not changed(clean_picture(board)[0], wiped, 14).any()


def test_cages_are_outlined_and_their_sums_stand_in_their_first_cells():
    plain, reading = clean_picture(Board(SUDOKU.rules(4), EMPTY))
    added = changed(plain, clean_picture(Board(KILLER, EMPTY))[0], 60)
    side = len(cut(added, reading, 0))
    corner = slice(side // 8, side // 4)
    with_sum = {cell for cell in range(16) if cut(added, reading, cell)[corner, corner].any()}
    assert with_sum == {cage.cells[0] for cage in CAGES}
    lined = {
        c for c in range(16) if cut(added, reading, c)[side // 3 : -side // 3, -side // 6 :].any()
    }
    assert lined == {
        c for cage in CAGES for c in cage.cells if c + 1 not in cage.cells or c % 4 == 3
    }


def test_a_jigsaw_has_heavy_borders_just_where_its_regions_end():
    regions = (1, 1, 1, 2, 3, 1, 2, 2, 3, 3, 4, 2, 3, 4, 4, 4)
    image, reading = clean_picture(Board(SUDOKU.rules(4, Markings(regions=regions)), EMPTY))
    for cell in range(12):
        patch = cut(image, reading, cell)
        is_heavy = (patch[-3, len(patch) // 2] == CHARCOAL).all()
        assert is_heavy == (regions[cell] != regions[cell + 4])


@pytest.mark.parametrize("size", [4, 7, 15])
def test_on_a_board_of_one_symbol_each_region_has_a_colour_of_its_own(size):
    regions = tuple(cell // size for cell in range(size * size))
    rules = family_named("queens").rules(size, Markings(regions=regions))
    image, reading = clean_picture(Board(rules, (0,) * size**2))
    colours = np.array([cut(image, reading, cell)[20, 20] for cell in range(size**2)], int)
    same = np.abs(colours[:, None] - colours).max(axis=2) < 25
    assert (same == np.equal.outer(regions, regions)).all()


def test_a_crown_takes_the_place_of_the_players_cross():
    board = new_puzzle("queens", "easy", 1, size=6)
    cell = solve(board).solution.index(1)
    crossed, reading = clean_picture(board.with_cross(cell, True))
    assert cut(changed(crossed, clean_picture(board)[0], 40), reading, cell).sum() > 100
    crown = Overlay({cell: 1})
    over_cross = draw_overlay(crossed, reading, crown)
    assert not changed(over_cross, draw_overlay(*clean_picture(board), crown), 14).any()
    assert cut(changed(crossed, over_cross, 40), reading, cell).mean() > 0.15


def test_signs_differ_and_outlast_wiping_and_the_largest_pictures():
    text = "# puzzle: tango\n{}\n+1 . . .\n" + ". . . .\n" * 3
    image, reading = clean_picture(parse_board(text.format("# signs: r1c1=r1c2 r2c2xr3c2")))
    swapped, _ = clean_picture(parse_board(text.format("# signs: r1c1xr1c2 r2c2=r3c2")))
    signs = changed(image, swapped, 40)
    assert {cell for cell in range(16) if cut(signs, reading, cell).any()} == {0, 1, 5, 9}

    whole = np.full((32, 32, 4), 255, np.uint8) * np.uint8([0, 1, 0, 1])
    reading = replace(reading, look=Artwork({2: whole}))
    drawn = draw_overlay(image, reading, Overlay(dict.fromkeys(range(16), 2)))
    assert not changed(image, drawn)[signs].any()


def test_each_note_has_a_place_of_its_own():
    board = Board(SUDOKU.rules(9), (0,) * 81)
    image, reading = clean_picture(replace(board, notes={9 + n: {n + 1} for n in range(9)}))
    added = changed(clean_picture(board)[0], image, 40)
    for n in range(9):
        patch = cut(added, reading, 9 + n)
        places = {(3 * y // len(patch), 3 * x // len(patch)) for y, x in np.argwhere(patch)}
        assert places == {divmod(n, 3)}


def test_a_board_typed_from_zero_is_drawn_in_its_own_symbols():
    def first_cell(markings, symbol):
        board = Board(SUDOKU.rules(16, markings), (symbol,) + (0,) * 255)
        return cut(*clean_picture(board), 0)

    assert (first_cell(Markings(from_zero=True), 8) == first_cell(Markings(), 7)).all()


def test_a_sum_in_an_unusual_place_is_not_wiped_as_a_note():
    image, reading = app_killer(255, (40, 40, 40), 5, 0.6)
    cv2.putText(cut(image, reading, 11), "9", (76, 26), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (40,) * 3)
    assert not changed(image, draw_overlay(image, reading, Overlay({11: 0}))).any()


@pytest.mark.parametrize("variant", ["killer", "jigsaw", "diagonal"])
def test_a_clean_board_reads_back_with_its_markings_and_notes(variant):
    board = new_puzzle("sudoku", "easy", 2, size=6, variants=[variant])
    empty = [cell for cell, symbol in enumerate(board.cells) if not symbol]
    board = replace(board, notes=dict(zip(empty, [{1, 2, 6}, {3, 4}, {2, 5}], strict=False)))
    position = read_image(clean_picture(board)[0], ReadOptions())
    assert (position.board, position.doubtful) == (board, set())
