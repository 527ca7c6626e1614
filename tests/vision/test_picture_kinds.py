"""Two fruits that the network finds alike: their edges decide whether they are two symbols."""

from dataclasses import replace

import numpy as np

from gridglance.vision.families.fruit.naming import fruit_fits
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.kinds import find_kinds
from gridglance.vision.measure.pictured import CONFIRMED, pictures_of
from gridglance.vision.reading import GridCandidate
from tools.drawing.presets import CREAM

BANANA, MELON = 3, 4


def seen(drawn):
    """The cells, their pictures with melons as near to bananas as a slice is, and those two."""
    game = drawn(CREAM | {"layout": "crop"}, size=8, seed="alike")
    cells = Cells(
        game.image, GridCandidate(game.screen.grid, np.ones((8, 8)), np.zeros((2, 8, 7)), 0)
    )
    pictures, truth = pictures_of(cells), np.array(game.position.cells)
    bananas, melons = (np.flatnonzero(truth == fruit).tolist() for fruit in (BANANA, MELON))
    embedding, banana = pictures.embedding.copy(), pictures.centre(bananas)
    aside = pictures.centre(melons) - banana * (banana @ pictures.centre(melons))
    embedding[bananas] = banana
    embedding[melons] = 0.83 * banana + (1 - 0.83**2) ** 0.5 * aside / np.linalg.norm(aside)
    return cells, replace(pictures, embedding=embedding), bananas, melons


def test_a_stray_picture_does_not_displace_a_fruit_that_resembles_another(drawn):
    cells, pictures, bananas, melons = seen(drawn)
    odd = max({*range(64)} - {*bananas, *melons}, key=lambda cell: pictures.plain[cell])
    pictures.embedding[odd] *= -1
    kinds = find_kinds(cells, pictures, 4, None)
    groups = [sorted(kind.cells) for kind in kinds]
    assert len(groups) == 4 and bananas in groups and melons in groups


def test_two_kinds_that_no_edge_tells_apart_are_not_relied_on(drawn):
    cells, pictures, bananas, melons = seen(drawn)
    assert all(kind.belief > CONFIRMED for kind in find_kinds(cells, pictures, 4, fruit_fits))
    pictures.views[melons] = pictures.views[bananas[0]]
    pictures.outlines[melons] = pictures.outlines[bananas[0]]
    unsure = [k for k in find_kinds(cells, pictures, 4, fruit_fits) if k.belief < CONFIRMED]
    assert sorted(cell for kind in unsure for cell in kind.cells) == sorted(bananas + melons)
