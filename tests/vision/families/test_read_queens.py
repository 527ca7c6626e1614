"""Queens, from a drawn screen to its answer."""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

import gridglance
from gridglance.solver import solve
from tools.drawing.families.queens import proper_scene
from tools.drawing.presets import LIGHT
from tools.drawing.rng import opposite


def well_played(board, scene):
    return len(board.entered) > 3 and len(board.crossed) > 12


@pytest.mark.parametrize(("seed", "size"), [(0, 5), (1, 7), (2, 8), (3, 9), (4, 11)])
def test_reads_regions_queens_and_crosses_with_no_option(shoot, seed, size):
    shot = shoot(proper_scene, seed, size)
    read = shot.read()
    assert read.board == shot.board
    assert read.is_proved


def test_names_a_wrong_queen_and_a_cross_where_one_belongs(shoot):
    shot = shoot(proper_scene, 0, 7, wanted=well_played)
    board, answer = shot.board, solve(shot.board).solution
    regions = board.rules.markings.regions
    pairs = product(sorted(board.entered), sorted(board.crossed))
    queen, cross = next((a, b) for a, b in pairs if regions[a] == regions[b])
    shot.swap(queen, cross)
    assert not answer[cross]
    assert shot.ask(gridglance.mistakes)["mistakes"] == shot.named([queen, cross])


def test_a_covered_cell_is_doubtful(shoot):
    shot = shoot(proper_scene, 0, 7, wanted=well_played)
    regions = shot.board.rules.markings.regions
    covered = regions.index(max(regions, key=regions.count))
    shot.part(covered, 0.06)[:] = (255, 0, 140)
    assert covered in shot.read().doubtful


def test_corrections_replace_a_queen_and_the_regions(shoot):
    shot = shoot(proper_scene, 0, 7, wanted=well_played)
    queen = min(shot.board.entered)
    rows = replace(shot.board.rules.markings, regions=tuple(cell // 7 for cell in range(49)))
    read = shot.read(markings=rows, set=[f"r{queen // 7 + 1}c{queen % 7 + 1}=."])
    assert read.rules.markings == rows
    assert read.entered == shot.board.entered - {queen}


@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_sudoku_on_coloured_regions_is_not_queens(drawn, shoot, claims, size):
    game, coloured = drawn(LIGHT, size=size), shoot(proper_scene, 1, size)
    palette = np.random.default_rng(0).uniform(0.55, 1, (size + 1, 3))
    image = game.image.astype(float)
    for cell, region in enumerate(coloured.board.rules.markings.regions):
        left, top, right, bottom = game.screen.lattice.cell(cell).pixels()
        image[top:bottom, left:right] *= palette[region]
    screen = replace(game.screen, image=image.astype(np.uint8))
    assert not claims("queens", screen)
    assert claims("queens", coloured.screen)


def test_two_digits_make_it_another_puzzle(shoot, claims):
    shot = shoot(proper_scene, 0, 7, wanted=lambda board, scene: not board.entered | board.crossed)
    assert claims("queens", shot.screen)
    for cell, digit in ((8, "2"), (30, "5")):
        part = shot.part(cell)
        side, ink = len(part), opposite(part[len(part) // 2, len(part) // 2].tolist())
        cv2.putText(part, digit, (side // 3, side * 3 // 4), 0, side / 45, ink, side // 18)
    assert not claims("queens", replace(shot.screen, image=shot.image))


def test_a_letter_in_each_cell_is_no_queen_and_no_cross(shoot):
    shot = shoot(proper_scene, 0, 8, False, True, wanted=lambda board, scene: not board.crossed)
    assert shot.read(puzzle="queens").board == shot.board


@pytest.mark.parametrize(("size", "scattered"), [(14, False), (9, True)])
def test_reads_large_boards_and_regions_in_pieces(shoot, size, scattered):
    shot = shoot(proper_scene, 0, size, scattered, False)
    read = shot.read(puzzle="queens")
    assert read.board == shot.board
    assert not read.evidence.unexplained
