"""Futoshiki, from a drawn screen to its answer."""

import cv2
import numpy as np
import pytest

from gridglance.solver import solve
from tools.drawing.families.futoshiki import proper_scene


def fresh(board, scene):
    return not board.entered and not scene.face.notes


def fresh_with_two_givens(board, scene):
    return fresh(board, scene) and np.count_nonzero(board.cells) == 2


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


def test_lone_notes_that_outnumber_the_givens_are_no_entries(shoot):
    shot = shoot(proper_scene, 1, 5, "chevron", wanted=fresh_with_two_givens)
    given = next(cell for cell, symbol in enumerate(shot.board.cells) if symbol)
    note = cv2.resize(shot.part(given, 0.28), None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    for cell in [cell for cell, symbol in enumerate(shot.board.cells) if not symbol][::4]:
        part = shot.part(cell)
        top, left = np.subtract(part.shape, note.shape)[:2] // 2
        part[top : top + len(note), left : left + note.shape[1]] = note
    assert shot.read(puzzle="futoshiki").cells == shot.board.cells
