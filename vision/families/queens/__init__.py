"""Reading a grid as Queens."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np

from gridglance.solver.families.queens import FAMILY
from gridglance.solver.model.markings import Markings, misfit
from gridglance.solver.model.rules import Rules
from gridglance.vision.families.queens.borders import borders
from gridglance.vision.families.queens.pieces import queen_probabilities
from gridglance.vision.families.queens.regions import Division, divide, is_divided
from gridglance.vision.image.emblems import arc, emblem
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.tints import tints
from gridglance.vision.measure.tokens import Token, Tokens, may_hold_tokens, tokens
from gridglance.vision.reading import Artwork, Evidence, Refusal, Symbols

SPARE_QUEENS = 3  # more than the rows: a player's slips, against a board of pictures
MOST_UNEXPLAINED = 0.4  # patches of a stray colour for each region: clutter, against a mosaic
MOST_DOUBTFUL = 0.5  # of the cells
COLOURED = 0.6  # different colours for each region, from which colours are what parts them
REGIONS_PER_SLIP = 5  # a plain board may have one repeated colour and one mend in so many
LARGEST_LUCKY = 4  # cells a side: any patchwork so small often has one solution
# A board that is not plain may be a killer in colours, or Star Battle with two stars.
PLAIN_FIT, UNPROVED_FIT = 0.96, 0.6
NOT_PROVED = "its regions do not make a Queens puzzle"
OUT_OF_SIGHT = Refusal("unsure", "a whole row or column of its regions cannot be seen")


def propose(cells: Cells) -> Iterator[Evidence]:
    size, markings = cells.grid.size, cells.read_options.markings
    told = Markings(regions=markings.regions) if markings and markings.regions else None
    # Told regions are of one size, while the search tries rival grids of others.
    if told and misfit(told, size):
        return
    forced = cells.read_options.puzzle is not None
    colours, walls = cells.measure(tints), cells.measure(borders)
    if not (forced or told or is_divided(colours, walls)):
        return
    seen = cells.measure(tokens)
    queens = queen_probabilities(cells, seen)
    is_crowded = queens @ (1 - seen.hidden) > size + SPARE_QUEENS
    if not forced and (is_crowded or not may_hold_tokens(cells)):
        return
    division = divide(colours, walls, seen.hidden)
    if not (forced or told or _is_plausible(division, size)):
        return
    choices = [Markings(regions=tuple(labels.tolist())) for labels in division.choices]
    is_plain = _is_plain(division, size)
    probabilities = np.stack([1 - queens, queens], axis=1)
    crosses = 1 - queens - seen.probabilities[:, Token.NOTHING] > 0.5
    yield Evidence(
        FAMILY.name,
        PLAIN_FIT if is_plain else UNPROVED_FIT,
        cells.candidate,
        tuple(FAMILY.rules(size, each) for each in ([told] if told else choices)),
        Symbols(probabilities, seen.hidden, np.zeros(len(probabilities)), None, _look()),
        crossed=frozenset(np.flatnonzero(crosses & (seen.hidden < 0.5)).tolist()),
        doubtful_markings=frozenset() if told else division.doubtful,
        refusal=OUT_OF_SIGHT if _lacks_a_line(seen, size) and not told else None,
        foreign_rule=None if is_plain or forced else NOT_PROVED,
        entered=frozenset(range(size * size)),
    )


def stock_look(rules: Rules) -> Artwork:
    return _look()


def _lacks_a_line(seen: Tokens, size: int) -> bool:
    """A grid one cell too large takes the page for a region, and may well have one solution."""
    hidden = seen.hidden.reshape(size, size) > 0.5
    return bool(hidden.all(axis=0).any() or hidden.all(axis=1).any())


def _is_plain(division: Division, size: int) -> bool:
    """Its colours alone make it Queens, even if it has no solution or several."""
    slips = size // REGIONS_PER_SLIP
    is_whole = division.mended <= slips + 1 and not division.unexplained
    return is_whole and division.colours >= size - slips


def _is_plausible(division: Division, size: int) -> bool:
    # Regions that are all of one size are a Sudoku's boxes, or stripes.
    if not np.ptp(np.unique(division.choices[0], return_counts=True)[1]):
        return False
    if size <= LARGEST_LUCKY:
        return _is_plain(division, size)
    if division.colours < COLOURED * size:
        return not division.doubtful and division.mended <= 1
    return (
        division.mended <= size
        and division.unexplained <= MOST_UNEXPLAINED * size
        and len(division.doubtful) <= MOST_DOUBTFUL * size**2
    )


@cache
def _look() -> Artwork:
    tips = [(0.14, 0.3), (0.5, 0.19), (0.86, 0.3)]
    body = [(0.23, 0.68), tips[0], (0.35, 0.5), tips[1], (0.65, 0.5), tips[2], (0.77, 0.68)]
    band = [(0.23, 0.735), (0.77, 0.735), (0.77, 0.83), (0.23, 0.83)]
    balls = [arc(x, y, 0.055) for x, y in tips]
    return Artwork({}, {1: emblem([body, band, *balls], (255, 200, 40), (60, 35, 10))})
