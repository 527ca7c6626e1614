"""Cells that the picture hides, and pictures that reach past their cells."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from gridglance.findings import examine
from gridglance.overlay import clean_picture, draw
from gridglance.position import Position
from gridglance.solver import new_puzzle, solve
from gridglance.vision.draw import Overlay, draw_overlay
from gridglance.vision.image.grid import Grid
from gridglance.vision.reading import Artwork
from tests.vision.pixels import changed, cut


def middle(image, reading, cell):
    patch = cut(image, reading, cell)
    edge = len(patch) // 8
    return patch[edge:-edge, edge:-edge]


def under_popup(board, shade):
    """The second and third rows are covered, and the player has said what they hold."""
    image, reading = clean_picture(board)
    size = board.rules.size
    (_, top), (_, bottom) = reading.grid.quads[[size, 3 * size], 0].astype(int)
    image[top:bottom] = shade
    cv2.putText(image, "Dinner is at 7, do not be late", (70, top + 70), 0, 1.8, (128, 128, 128), 5)
    return image, replace(reading, unshown=frozenset(range(size, 3 * size)))


@pytest.mark.parametrize(("puzzle", "shade"), [("sudoku", 20), ("fruit", 235), ("queens", 235)])
def test_under_a_popup_every_cell_is_drawn_as_the_solution_has_it(puzzle, shade):
    board = new_puzzle(puzzle, "easy", 1)
    position = Position.seen(*under_popup(board, shade))
    drawn = draw(position, examine(position, "answer"))
    solution = solve(board).solution
    entries = frozenset(np.flatnonzero(solution))
    finished, reading = clean_picture(replace(board, cells=solution, entered=entries))

    def shape(image, cell):
        patch = middle(image, reading, cell)
        return changed(patch, patch[len(patch) // 2, 0], 70)[10:-10, 10:-10]

    for cell in position.reading.unshown:
        ours, theirs = shape(drawn, cell), shape(finished, cell)
        assert (ours ^ theirs).sum() <= 0.2 * theirs.sum()


def test_a_covered_cell_gets_the_colour_of_its_region_back():
    board = new_puzzle("queens", "easy", 1)
    image, reading = clean_picture(board)
    regions = board.rules.markings.regions
    rare = min((region for region in regions if regions.count(region) > 1), key=regions.count)
    cell = regions.index(rare)
    covered = image.copy()
    cut(covered, reading, cell)[:] = 0
    drawn = draw_overlay(covered, reading, Overlay(restored=frozenset({cell})))
    assert (middle(drawn, reading, cell) == middle(image, reading, cell)).all()


def test_a_hint_brings_back_covered_givens_and_no_more():
    board = new_puzzle("sudoku", "easy", 1)
    position = Position.seen(*under_popup(board, 235))
    drawn = draw(position, examine(position, "hint", 1), captioned=False)
    reading = position.reading
    inked = {cell for cell in reading.unshown if middle(drawn, reading, cell).min() < 150}
    assert inked == {cell for cell in reading.unshown if board.cells[cell]}


@pytest.mark.parametrize("puzzle", ["sudoku", "fruit"])
def test_the_answer_goes_over_a_scribble_from_corner_to_corner(puzzle):
    board = new_puzzle(puzzle, "easy", 1)
    cell = board.cells.index(0)
    image, reading = clean_picture(board)
    expected = draw_overlay(image, reading, Overlay({cell: 1}))
    patch = cut(image, reading, cell)
    far = len(patch) - 8
    cv2.line(patch, (8, 8), (far, far), (200, 30, 30), 4)
    cv2.line(patch, (8, far), (far, 8), (200, 30, 30), 4)
    assert not changed(expected, draw_overlay(image, reading, Overlay({cell: 1})), 14).any()


def test_the_stem_of_a_tall_picture_outlasts_the_wiping_of_the_cell_above():
    image, reading = clean_picture(replace(new_puzzle("fruit", "easy", 1), cells=(0,) * 64))
    cut(image, reading, 9)[-22:, 50:58] = (60, 120, 20)
    assert not changed(image, draw_overlay(image, reading, Overlay({9: 0}))).any()


@pytest.mark.parametrize("tilt", [0, 9])
def test_a_cut_out_reaches_past_its_cell_as_it_did_on_the_screen(tilt):
    image, reading = clean_picture(replace(new_puzzle("fruit", "easy", 1), cells=(0,) * 64))
    sprite = np.zeros((96, 96, 4), np.uint8)
    sprite[4:70, 40:56] = (255, 0, 255, 255)
    grid = Grid(reading.grid.quads + np.float32([[tilt, 0], [tilt, 0], [0, 0], [0, 0]]))
    reading = replace(reading, grid=grid, look=Artwork({1: sprite}, margin=0.25))
    rows = np.nonzero(changed(image, draw_overlay(image, reading, Overlay({9: 1})), 128))[0]
    top, pitch = grid.quads[9, 0, 1], grid.cell_size[1]
    assert (rows.min() - top) / pitch == pytest.approx(-12 / 64, abs=0.02)
    assert (rows.max() - top) / pitch == pytest.approx(54 / 64, abs=0.02)
