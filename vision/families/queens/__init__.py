"""Reading a grid as Queens."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np

from gridglance.solver.families.queens import FAMILY
from gridglance.solver.model.markings import Markings, misfit
from gridglance.solver.model.rules import Rules
from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.tints import tints
from gridglance.vision.cells.tokens import Token, Tokens, is_written_on, tokens
from gridglance.vision.families.queens.borders import borders
from gridglance.vision.families.queens.regions import Division, divide, is_divided
from gridglance.vision.image.emblems import arc, emblem
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Artwork, Evidence, Symbols

PLAIN_QUEEN = 0.05  # the weight of a disc or a letter by itself, in favour of a queen
SPARE_QUEENS = 3  # more than the rows: a player's slips, against a board of pictures
MOST_UNEXPLAINED = 0.4  # patches of a stray colour for each region: clutter, against a mosaic
COLOURED = 0.6  # different colours for each region, from which colours are what parts them
# A board that is only ruled into regions may be an empty jigsaw, or Star Battle with two stars.
COLOURED_FIT, RULED_FIT = 0.96, 0.6
NOT_PROVED = "its regions do not make a Queens puzzle"


def propose(cells: Cells) -> Iterator[Evidence]:
    size, markings = cells.grid.size, cells.guidance.markings
    told = Markings(regions=markings.regions) if markings and markings.regions else None
    # Told regions are of one size, while the search tries rival grids of others.
    if told and misfit(told, size):
        return
    forced = cells.guidance.puzzle is not None
    colours, walls = cells.measure(tints), cells.measure(borders)
    if not (forced or told or is_divided(colours, walls)):
        return
    seen = cells.measure(tokens)
    queens = _queens(seen)
    is_crowded = queens @ (1 - seen.hidden) > size + SPARE_QUEENS
    if not forced and (is_crowded or is_written_on(cells)):
        return
    division = divide(colours, walls, seen.hidden)
    if not (forced or told or _is_plausible(division, size)):
        return
    choices = [Markings(regions=tuple(labels.tolist())) for labels in division.choices]
    coloured = division.colours >= COLOURED * size
    odds = np.stack([1 - queens, queens], axis=1)
    crosses = 1 - queens - seen.odds[:, Token.NOTHING] > 0.5
    yield Evidence(
        FAMILY.name,
        COLOURED_FIT if coloured else RULED_FIT,
        cells.sighting,
        tuple(FAMILY.rules(size, each) for each in ([told] if told else choices)),
        Symbols(odds, seen.hidden, np.zeros(len(odds)), None, _look()),
        crossed=frozenset(np.flatnonzero(crosses & (seen.hidden < 0.5)).tolist()),
        doubtful_markings=frozenset() if told else division.doubtful,
        foreign_rule=None if coloured or forced else NOT_PROVED,
        entered=frozenset(range(size * size)),
    )


def stock_look(rules: Rules) -> Artwork:
    return _look()


def _queens(seen: Tokens) -> Floats:
    """Each cell's probability of one. A disc or a letter is a queen or a mark as the rest leans."""
    either = seen.odds[:, [Token.SUN, Token.TEXT]].sum(axis=1)
    queens = seen.odds[:, [Token.MOON, Token.PICTURE]].sum(axis=1)
    leaning = queens + PLAIN_QUEEN * either
    return np.asarray(queens + either * leaning / (leaning + seen.odds[:, Token.CROSS] + 1e-9))


def _is_plausible(division: Division, size: int) -> bool:
    """Regions that are all of one size are a Sudoku's boxes, or stripes."""
    areas = np.unique(division.choices[0], return_counts=True)[1]
    return bool(np.ptp(areas)) and division.unexplained <= MOST_UNEXPLAINED * size


@cache
def _look() -> Artwork:
    tips = [(0.14, 0.3), (0.5, 0.19), (0.86, 0.3)]
    body = [(0.23, 0.68), tips[0], (0.35, 0.5), tips[1], (0.65, 0.5), tips[2], (0.77, 0.68)]
    band = [(0.23, 0.735), (0.77, 0.735), (0.77, 0.83), (0.23, 0.83)]
    balls = [arc(x, y, 0.055) for x, y in tips]
    return Artwork({}, {1: emblem([body, band, *balls], (255, 200, 40), (60, 35, 10))})
