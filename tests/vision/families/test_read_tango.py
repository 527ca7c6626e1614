"""Tango, from a drawn screen to its answer."""

from dataclasses import replace

import numpy as np
import pytest

import gridglance
from gridglance.solver.model.markings import Sign
from gridglance.vision.families.tango.shading import unshaded_entries
from gridglance.vision.families.tango.signs import sign_choices
from gridglance.vision.measure.edges import BARE, DIFFERENT, SAME, Edges
from tools.drawing.families.tango import proper_scene
from tools.drawing.presets import CREAM, LIGHT

WHITE, SHADE, RED = (255, 255, 255), (238, 236, 230), (255, 170, 170)


def themed(board, scene):
    return scene.board_painter.keywords["game"].themed


def classic(board, scene):
    return not themed(board, scene)


def well_played(board, scene):
    return classic(board, scene) and len(board.entered) > 12


@pytest.mark.parametrize(("seed", "size"), [(0, 4), (1, 6), (2, 6), (3, 6), (4, 8)])
def test_reads_symbols_signs_and_entries_with_no_option(shoot, seed, size):
    shot = shoot(proper_scene, seed, size, wanted=classic)
    read = shot.read()
    assert read.board == shot.board
    assert read.is_proved


def test_two_other_pictures_stand_for_sun_and_moon(shoot):
    shot = shoot(proper_scene, 0, 6, wanted=themed)
    read = shot.read()
    assert read.rules == shot.board.rules
    assert shot.board.cells in (read.cells, tuple(-symbol % 3 for symbol in read.cells))
    assert read.look.sprites.keys() == {1, 2}


def test_names_wrong_entries(shoot):
    shot = shoot(proper_scene, 0, 6, wanted=well_played)
    wrong = [min(c for c in shot.board.entered if shot.board.cells[c] == s) for s in (1, 2)]
    shot.swap(*wrong)
    assert shot.ask(gridglance.mistakes)["mistakes"] == shot.named(wrong)


def test_told_signs_replace_those_seen(shoot):
    shot = shoot(proper_scene, 0, 6, wanted=well_played)
    markings = replace(shot.board.rules.markings, signs=shot.board.rules.markings.signs[1:])
    assert shot.read(markings=markings).rules.markings == markings


@pytest.mark.parametrize(
    "game",
    [{"size": 6}, {"size": 4, "pictures": True}, {"size": 8}],
    ids=["digits", "pictures", "fruit"],
)
@pytest.mark.parametrize("look", [LIGHT, CREAM], ids=["light", "cream"])
def test_other_puzzles_are_not_tango(drawn, claims, look, game):
    assert not claims("tango", drawn(look, **game).screen)


def test_an_unsure_or_covered_sign_is_tried_both_ways_and_doubted():
    probabilities, hidden = np.eye(3)[[BARE] * 24], np.zeros(24)
    probabilities[0], probabilities[2], probabilities[4] = (
        np.eye(3)[SAME],
        (0, 0.4, 0.6),
        np.eye(3)[DIFFERENT],
    )
    hidden[4] = 1
    clear, likelier, other = Sign(0, 1, True), Sign(2, 3, False), Sign(2, 3, True)
    choices, doubtful = sign_choices(Edges(probabilities, hidden), 4)
    expected = [(clear, likelier), (clear, likelier, Sign(5, 6, False)), (clear, other)]
    assert [choice.markings.signs for choice in choices] == expected
    assert [choice.cost for choice in choices] == pytest.approx([0, 0, np.log(0.6 / 0.4)])
    assert doubtful == {2, 3, 5, 6}


@pytest.mark.parametrize(
    ("tinted", "entries"),
    [
        ({0: SHADE, 1: SHADE}, {2, 3}),
        ({0: SHADE, 1: SHADE, 2: RED, 3: RED}, {2, 3}),
        ({0: SHADE, 1: SHADE, 2: (255, 232, 232)}, {2, 3}),
        ({0: SHADE}, None),
        ({0: SHADE, 1: SHADE, 8: SHADE, 9: SHADE}, None),
        ({2: RED, 3: RED}, None),
    ],
    ids=[
        "two givens",
        "a broken rule",
        "a pale alarm",
        "the selection",
        "a highlight",
        "only an alarm",
    ],
)
def test_a_shade_marks_givens_only_if_nothing_else_explains_it(tinted, entries):
    colours = np.array([tinted.get(cell, WHITE) for cell in range(16)], float)
    assert unshaded_entries(colours, np.arange(16) < 4) == entries


def test_givens_may_be_most_of_the_board():
    colours = np.array([SHADE if cell < 26 else WHITE for cell in range(36)], float)
    assert unshaded_entries(colours, np.arange(36) < 30) == {26, 27, 28, 29}
