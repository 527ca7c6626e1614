"""Reading a grid as Queens."""

from __future__ import annotations

import numpy as np

from gridglance.solver.families.queens import FAMILY
from gridglance.solver.model.markings import Markings
from gridglance.vision.families.queens.borders import borders
from gridglance.vision.families.queens.pieces import queen_probabilities, without_letters
from gridglance.vision.families.queens.regions import divide
from gridglance.vision.measure.digit_board import glyphs_of
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.tints import tints
from gridglance.vision.measure.tokens import tokens
from gridglance.vision.nets.tokens import Token
from gridglance.vision.reading import (
    MAY_HIDE,
    Artwork,
    Evidence,
    MarkingChoice,
    Symbols,
    Unexplained,
    strongest,
)

OUT_OF_SIGHT = "a whole row or column of its regions cannot be seen"


def in_regions(cells: Measurements) -> Evidence:
    size, seen = cells.grid.size, without_letters(cells, cells.measure(tokens))
    queens, hidden = queen_probabilities(cells, seen), seen.hidden > MAY_HIDE
    division = divide(cells.measure(tints), cells.measure(borders), seen.hidden)
    crosses = 1 - queens - seen.probabilities[:, Token.NOTHING] > 0.5
    digits = seen.probabilities[:, Token.TEXT] @ glyphs_of(cells).chance_of(*"123456789")
    signs = [
        Unexplained(division.misfit, "its colours do not make the regions of Queens"),
        Unexplained(float(queens @ ~hidden) / size - 1, "it has too many pieces for Queens"),
        Unexplained(float(digits) - 1, "it has numbers, which Queens does not"),
    ]
    # A grid one cell too large takes the page for a region, and may well have one solution.
    lacks_a_line = any(hidden.reshape(size, size).all(axis=axis).any() for axis in (0, 1))
    return Evidence(
        FAMILY.name,
        cells.candidate,
        tuple(
            MarkingChoice(cost, Markings(tuple(each.tolist()))) for cost, each in division.choices
        ),
        Symbols(np.stack([1 - queens, queens], axis=1), seen.hidden, queens * 0, None, Artwork({})),
        crossed=frozenset(np.flatnonzero(crosses & ~hidden).tolist()),
        doubtful_markings=division.doubtful,
        unread=OUT_OF_SIGHT if lacks_a_line else None,
        unexplained=strongest(signs),
        entered=frozenset(range(size * size)),
    )


PROPOSERS = {"regions": in_regions}
