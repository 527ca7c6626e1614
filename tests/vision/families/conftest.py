"""Drawn games of the puzzles that paint their own boards."""

from dataclasses import dataclass, replace
from functools import cache

import pytest

import gridglance
from gridglance.options import options_of
from gridglance.pipeline import read_image
from gridglance.solver import Board
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.options import Corrections
from gridglance.vision.read import read_cells
from gridglance.vision.reading import GridCandidate
from tools.drawing.assets import bundled_assets
from tools.drawing.rng import Rng
from tools.drawing.screen import Screen, paint


@dataclass
class Shot:
    board: Board
    screen: Screen

    def __post_init__(self):
        self.image = self.screen.image.copy()

    def part(self, cell, inset=0.0):
        """A view of the image, to paint on."""
        box = self.screen.lattice.cell(cell)
        left, top, right, bottom = box.inset(box.side * inset).pixels()
        return self.image[max(top, 0) : bottom, max(left, 0) : right]

    def swap(self, first, second):
        """What stands in two cells."""
        parts = self.part(first, 0.1), self.part(second, 0.1)
        side = min(*parts[0].shape[:2], *parts[1].shape[:2])
        one, other = (part[:side, :side] for part in parts)
        one[:], other[:] = other.copy(), one.copy()

    def read(self, markings=None, **options):
        read_options = replace(options_of(ocr="builtin", **options), markings=markings)
        return read_image(self.image, read_options).reading

    def ask(self, function=gridglance.solve, **options):
        return function(self.image[..., ::-1], ocr="builtin", **options).to_dict()

    def named(self, cells):
        return sorted(
            [cell // self.board.rules.size + 1, cell % self.board.rules.size + 1] for cell in cells
        )


@cache
def _drawn(maker, seed, *arguments, wanted=lambda board, scene: True):
    rng = Rng(seed)
    board, scene = maker(rng, bundled_assets(), *arguments)
    while not wanted(board, scene):
        board, scene = maker(rng, bundled_assets(), *arguments)
    return board, paint(Rng(seed), bundled_assets(), replace(scene, layout="phone"))


@pytest.fixture
def shoot():
    """`shoot(maker, seed, ...)`: the first of the maker's boards and scenes that is `wanted`."""
    return lambda *arguments, **wish: Shot(*_drawn(*arguments, **wish))


@pytest.fixture
def claims():
    """Whether a screen's grid is taken for a family's, wherever the finder would place it."""

    def claimed(family, screen):
        candidate = GridCandidate.between(screen.grid.corners, screen.grid.size)
        reading = read_cells(Measurements(screen.image, candidate), Corrections())
        is_refused = reading.refusal and reading.refusal.status == "unsupported"
        return not is_refused and reading.rules.name == family

    return claimed
