"""Regions from colours and borders."""

import numpy as np
import pytest

from gridglance.solver.model.markings import Markings
from gridglance.vision.families.queens.regions import divide
from gridglance.vision.measure.edges import neighbours

PALETTE = np.array(
    [(190, 160, 230), (255, 200, 145), (150, 190, 255), (180, 225, 160), (225, 225, 225)], float
)
REGIONS = np.array([ord(letter) - ord("A") for letter in "AABBBAACBBDACCBDDCCBDDDEB"])
NO_WALLS, UNCOVERED = np.zeros(40), np.zeros(25)


def walls_of(regions):
    return np.ptp(regions[neighbours(5)], axis=1).clip(0, 1).astype(float)


def same(choice, regions):
    return Markings(regions=tuple(choice[1])) == Markings(regions=tuple(regions))


@pytest.mark.parametrize(
    ("cells", "light", "rest"),
    [([], 1, 1), ([6], 0.8, 1), ([7], 1, 0.3), ([23], 1, 0.3), ([10, 11, 12, 13, 14], 1, 0.35)],
    ids=["plain", "pointer", "hint", "hint at a one-cell region", "hint along a row"],
)
def test_light_and_shade_make_no_region(cells, light, rest):
    colours = PALETTE[REGIONS] * np.where(np.isin(np.arange(25), cells), light, rest)[:, None]
    colours += np.random.default_rng(0).normal(0, 0.7, colours.shape)
    division = divide(colours, NO_WALLS, UNCOVERED)
    assert same(division.choices[0], REGIONS)
    assert division.misfit < 0.5


def test_a_region_may_be_in_two_pieces():
    regions = REGIONS.copy()
    regions[20] = regions[0]
    division = divide(PALETTE[regions], NO_WALLS, UNCOVERED)
    assert same(division.choices[0], regions)
    assert not division.doubtful


def test_borders_part_neighbours_of_one_colour():
    colours = PALETTE[[0, 1, 2, 3, 3]][REGIONS]
    assert divide(colours, NO_WALLS, UNCOVERED).doubtful
    assert same(divide(colours, walls_of(REGIONS), UNCOVERED).choices[0], REGIONS)


def test_a_shade_that_could_be_a_region_is_offered_both_ways():
    colours = PALETTE[REGIONS]
    colours[0], colours[23] = colours[0] * 0.8, PALETTE[3] * 0.8
    division = divide(colours, NO_WALLS, UNCOVERED)
    assert division.doubtful == {0, 23}
    assert sum(same(choice, REGIONS) for choice in division.choices) == 1
    assert len(division.choices) == 2


def test_a_stray_colour_is_in_doubt():
    colours = PALETTE[REGIONS]
    colours[12] = (255, 0, 60)
    assert 12 in divide(colours, NO_WALLS, UNCOVERED).doubtful
