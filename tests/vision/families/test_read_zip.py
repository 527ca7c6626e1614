"""Zip, from a drawn screen to its answer."""

import numpy as np
import pytest

from gridglance.vision.families.zip.waypoints import in_sequence
from gridglance.vision.locate.shapes import among_shapes
from tools.drawing.families.zip import proper_scene


def walled(board, scene):
    return len(board.rules.markings.walls) > 3


@pytest.mark.parametrize("played", [0, 0.4, 1], ids=["fresh", "half drawn", "finished"])
@pytest.mark.parametrize(("seed", "size"), [(0, 6), (1, 7)])
def test_reads_numbers_walls_and_the_drawn_path(shoot, seed, size, played):
    shot = shoot(proper_scene, seed, size, played, wanted=walled)
    read = shot.read(puzzle="zip")
    assert read.board == shot.board
    assert read.is_proved


def test_discs_place_a_board_whose_path_covers_its_lines(shoot):
    shot = shoot(proper_scene, 0, 6, 1, wanted=walled)
    truth = shot.screen.grid
    assert any(
        each.grid.size == 6
        and abs(each.grid.corners - truth.corners).max() < truth.cell_size[0] / 8
        for each in among_shapes(shot.image)
    )


def test_a_number_that_does_not_show_is_named(shoot):
    shot = shoot(proper_scene, 0, 6, 0, wanted=lambda board, scene: max(board.cells) > 8)
    part = shot.part(shot.board.cells.index(3), 0.11)
    part[:] = part[0, 0]
    assert shot.read(puzzle="zip").refusal.reason == "no cell shows the number 3"


def test_the_sequence_settles_a_doubt_but_never_a_clear_number():
    probabilities = np.eye(8)[[1, 2, 0, 2]]
    assert in_sequence(probabilities, np.zeros(4))[1] == "no cell shows the number 3"
    probabilities[3, [2, 3, 7]] = 0.5, 0.2, 0.3
    settled, objection = in_sequence(probabilities, np.zeros(4))
    assert (settled.argmax(axis=1).tolist(), objection) == ([1, 2, 0, 3], None)
