"""Binairo, from a drawn screen to its answer."""

import pytest

from tools.drawing.families.binairo import STYLES, proper_scene


def fresh(board, scene):
    return not board.entered


def well_played(board, scene):
    return len(board.entered) > 8 and not board.rules.markings.distinct


def needs_distinct(board, scene):
    return not board.entered and board.rules.markings.distinct


def either_way(cells):
    return cells, tuple(-symbol % 3 for symbol in cells)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [6, 8])
def test_reads_digits_discs_and_tiles(shoot, style, size):
    shot = shoot(proper_scene, 0, style, size, wanted=fresh)
    read = shot.read(puzzle="tango")
    assert shot.board.cells in either_way(read.cells)[: 1 if style == "digits" else 2]
    assert read.rules.markings.from_zero == (style == "digits")
    assert read.is_proved


@pytest.mark.parametrize("style", ["discs", "tiles"])
def test_a_shade_or_a_badge_sets_the_givens_apart(shoot, style):
    shot = shoot(proper_scene, 0, style, 6, wanted=well_played)
    assert shot.read(puzzle="tango").entered == shot.board.entered


@pytest.mark.parametrize(("wanted", "is_distinct"), [(needs_distinct, True), (well_played, False)])
def test_lines_must_differ_only_where_the_answer_needs_it(shoot, wanted, is_distinct):
    read = shoot(proper_scene, 0, "tiles", 6, wanted=wanted).read(puzzle="tango")
    assert read.rules.markings.distinct == is_distinct
    assert read.is_proved


def test_a_tile_of_a_fourth_colour_is_doubtful(shoot):
    shot = shoot(proper_scene, 0, "tiles", 6, wanted=fresh)
    cell = shot.board.cells.index(0)
    shot.part(cell, 0.05)[:] = (255, 0, 255)
    assert cell in shot.read(puzzle="tango").doubtful
