"""KenKen, from a drawn screen to its answer."""

import pytest

import gridglance
from tools.drawing.families.kenken import STYLES, proper_scene


def well_played(board, scene):
    return len(board.entered) > 8


def has_long_targets(board, scene):
    return max(cage.target for cage in board.rules.markings.math_cages) > 999


def hides_operators(board, scene):
    return not any(cage.op for cage in board.rules.markings.math_cages)


@pytest.mark.parametrize("style", STYLES)
def test_reads_cages_however_they_are_shown(shoot, style):
    shot = shoot(proper_scene, 0, 5, style)
    read = shot.read(puzzle="kenken")
    assert (read.rules, read.cells) == (shot.board.rules, shot.board.cells)
    assert read.is_proved


@pytest.mark.parametrize(("size", "wanted"), [(7, has_long_targets), (4, hides_operators)])
def test_reads_long_targets_and_bare_ones(shoot, size, wanted):
    shot = shoot(proper_scene, 0, size, "heavy", wanted=wanted)
    assert shot.read(puzzle="kenken").rules == shot.board.rules


def test_names_wrong_entries(shoot):
    shot = shoot(proper_scene, 0, 5, "heavy", wanted=well_played)
    labelled = {cage.cells[0] for cage in shot.board.rules.markings.math_cages}
    by_number = {shot.board.cells[cell]: cell for cell in sorted(shot.board.entered - labelled)}
    wrong = list(by_number.values())[:2]
    shot.swap(*wrong)
    assert shot.ask(gridglance.mistakes, puzzle="kenken")["mistakes"] == shot.named(wrong)


def test_a_cage_whose_label_is_lost_is_doubtful(shoot):
    shot = shoot(proper_scene, 0, 5, "heavy", wanted=lambda board, scene: not board.entered)
    cage = max(shot.board.rules.markings.math_cages, key=lambda cage: len(cage.cells))
    part = shot.part(cage.cells[0], 0.04)
    part[:] = part[-4, -4]
    assert cage.cells[0] in shot.read(puzzle="kenken").doubtful
