"""A grid that is one line out may still solve, so its place has to be checked otherwise."""

import numpy as np
import pytest

from gridglance.vision import read
from gridglance.vision.locate import placements
from gridglance.vision.locate.lattice import Lattice
from gridglance.vision.options import ReadOptions
from gridglance.vision.reading import GridCandidate
from tools.drawing.presets import CREAM


@pytest.mark.parametrize(
    ("places", "absent"),
    [
        ([0, 1, 2, 3, 4, 5, 6, 8], [7]),
        ([0, 2, 3, 4, 5, 6, 7, 8], [0]),
        ([0, 1, 2, 3, 5, 6, 7, 8], []),
        ([0, 1.3, 2.5, 3.6, 4.6, 5.5, 6.3, 7], []),
    ],
    ids=["last", "first", "gap between boxes", "perspective"],
)
@pytest.mark.parametrize("axis", [0, 1])
def test_an_outer_line_a_step_too_far_out_is_not_relied_on(
    drawn, monkeypatch, places, absent, axis
):
    screen = drawn(CREAM, size=8).screen
    lines = [np.linspace(0, 8, 8), np.array(places)][:: 1 - 2 * axis]
    centres = (np.stack(np.meshgrid(*lines), axis=-1) * 22 + 40).astype(np.float32)
    ones = np.ones((8, 8), np.float32)
    lattice = Lattice(centres, ones, np.zeros((2, 8, 8)), ones, ones * 0)
    monkeypatch.setattr(placements, "fit_lattice", lambda *_: lattice)
    presence = placements.look_closely(screen.image, screen.grid.corners).candidates[0].presence
    assert np.flatnonzero(presence.max(axis=1 - axis) == 0).tolist() == absent


@pytest.mark.parametrize("way", [1, -1], ids=["too high", "too low"])
def test_the_board_is_sought_one_line_past_a_blind_one(drawn, monkeypatch, way):
    game, options = drawn(CREAM, size=8), ReadOptions(ocr="builtin", puzzle="fruit")
    grid = game.screen.grid
    slipped = GridCandidate.between(grid.corners - np.float32([0, way * grid.cell_size[1]]), 8)
    slipped.presence[min(way, 0)] = 0
    found = read._attempt(game.image, None, slipped, options)
    monkeypatch.setattr(read, "_search", lambda *_: (None, [found]))
    assert read.find_board(game.image, options).best.reading.cells == game.position.cells
