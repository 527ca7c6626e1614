"""Reading a grid as Queens."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np

from gridglance.solver.families.queens import FAMILY
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules
from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.lettered import glyphs_of
from gridglance.vision.cells.tints import tints
from gridglance.vision.cells.tokens import Token, Tokens, tokens
from gridglance.vision.families.queens.borders import borders
from gridglance.vision.families.queens.regions import Division, divide, is_divided
from gridglance.vision.image.emblems import arc, emblem
from gridglance.vision.reading import Artwork, Evidence, Symbols

MOST_GLYPHS = 2  # different ones: misread crowns, against a coloured Sudoku
SPARE_QUEENS = 3  # more than the rows: a player's slips, against a board of pictures
MOST_UNEXPLAINED = 0.4  # patches of a stray colour for each region: clutter, against a mosaic
COLOURED = 0.6  # different colours for each region, from which colours are what parts them
# A board that is only ruled into regions may be an empty jigsaw, or Star Battle with two stars.
COLOURED_FIT, RULED_FIT = 0.96, 0.6
NOT_PROVED = "its regions do not make a Queens puzzle"


def propose(cells: Cells) -> Iterator[Evidence]:
    size, guidance = cells.grid.size, cells.guidance
    markings = guidance.markings if guidance.markings and guidance.markings.regions else None
    forced = guidance.puzzle is not None or markings is not None
    colours, walls = cells.measure(tints), cells.measure(borders)
    if not forced and not is_divided(colours, walls):
        return
    seen = cells.measure(tokens)
    queens = seen.pieces + seen.odds[:, Token.TEXT]
    is_crowded = queens @ (1 - seen.hidden) > size + SPARE_QUEENS
    if not forced and (is_crowded or _is_written_on(cells, seen)):
        return
    division = divide(colours, walls, seen.hidden)
    if not forced and not _is_plausible(division, size):
        return
    choices = [Markings(regions=tuple(labels.tolist())) for labels in division.choices]
    coloured = division.colours >= COLOURED * size
    odds, crosses = np.stack([1 - queens, queens], axis=1), seen.odds[:, Token.CROSS] > 0.5
    yield Evidence(
        FAMILY.name,
        COLOURED_FIT if coloured else RULED_FIT,
        cells.sighting,
        tuple(FAMILY.rules(size, each) for each in ([markings] if markings else choices)),
        Symbols(odds, seen.hidden, np.zeros(len(odds)), None, _look()),
        crossed=frozenset(np.flatnonzero(crosses & (seen.hidden < 0.5)).tolist()),
        doubtful_markings=frozenset() if markings else division.doubtful,
        foreign_rule=None if coloured or forced else NOT_PROVED,
        entered=frozenset(range(size * size)),
    )


def stock_look(rules: Rules) -> Artwork:
    return _look()


def _is_written_on(cells: Cells, seen: Tokens) -> bool:
    """A themed queen may pass for a letter, but then all of them pass for the same one or two."""
    written = seen.odds[:, Token.TEXT] * (1 - seen.hidden) > 0.5
    if written.sum() <= MOST_GLYPHS:
        return False
    return len(set(glyphs_of(cells).chances[written].argmax(axis=1))) > MOST_GLYPHS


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
