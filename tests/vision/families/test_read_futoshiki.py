"""Futoshiki, from a drawn screen to its answer."""

import cv2
import numpy as np
import pytest

from gridglance.solver import solve
from tools.drawing.families.futoshiki import proper_scene


def fresh(board, scene):
    return not board.entered and not scene.face.notes


@pytest.mark.parametrize(("size", "sign"), [(4, "triangle"), (5, "chevron"), (7, "typed")])
def test_reads_signs_in_all_four_directions(shoot, size, sign):
    shot = shoot(proper_scene, 1, size, sign, wanted=fresh)
    steps = {larger - smaller for smaller, larger in shot.board.rules.markings.inequalities}
    assert steps == {1, -1, size, -size}
    read = shot.read(puzzle="futoshiki")
    assert (read.rules, read.cells) == (shot.board.rules, shot.board.cells)
    assert read.is_proved
    assert not read.doubtful


def test_entries_leave_the_answer_as_it_is(shoot):
    shot = shoot(proper_scene, 2, 5, wanted=lambda board, scene: len(board.entered) > 6)
    read = shot.read(puzzle="futoshiki")
    assert read.cells == shot.board.cells
    assert solve(read.board.givens).solution == solve(shot.board).solution


def test_a_blot_on_a_sign_puts_its_cells_in_doubt(shoot):
    shot = shoot(proper_scene, 1, 5, "chevron", wanted=fresh)
    sign, lattice = shot.board.rules.markings.inequalities[0], shot.screen.lattice
    middle = np.mean([lattice.cell(cell).centre for cell in sign], axis=0).astype(int).tolist()
    ink = (255 - shot.part(0)[1, 1]).tolist()
    cv2.circle(shot.image, middle, round(lattice.height * 0.14), ink, -1)
    assert {*sign} <= shot.read(puzzle="futoshiki").doubtful
