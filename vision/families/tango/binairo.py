"""Reading a grid as Binairo, which is Tango without signs: in digits, or in two colours."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.solver.families.tango import FAMILY
from gridglance.solver.model.markings import UNMARKED, Markings
from gridglance.vision.families.tango.bits import zeros_and_ones
from gridglance.vision.families.tango.colours import counters, two_colours
from gridglance.vision.measure.digit_board import glyphs_of
from gridglance.vision.measure.edges import BARE, edges
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.reading import Evidence, MarkingChoice, Symbols, Unexplained, strongest

DISTINCT_COST = 1.0  # no screen shows the rule, so it counts only where the answer needs it


def in_digits(cells: Measurements) -> Evidence:
    symbols = zeros_and_ones(cells)
    # A 1 may look like a 7, and a slashed 0 like an 8.
    others = glyphs_of(cells).chance_of(*"234569") * (1 - symbols.probabilities[:, 0])
    symbols = replace(symbols, outliers=np.maximum(symbols.outliers, others))
    return _evidence(cells, symbols, Markings(from_zero=True))


def in_colours(cells: Measurements) -> Evidence:
    symbols = two_colours(cells)
    entered = cells.measure(counters).entries(np.array(symbols.likeliest))
    return replace(_evidence(cells, symbols, UNMARKED), entered=entered)


def _evidence(cells: Measurements, symbols: Symbols, markings: Markings) -> Evidence:
    fewer, more = np.sort(symbols.probabilities[:, 1:].sum(axis=0))
    signs = (cells.measure(edges).probabilities[:, BARE] < 0.1).sum()
    misfits = [
        Unexplained(1.5 - 8 * fewer / (more + 1), "it shows one symbol only"),
        Unexplained(4 * symbols.outliers.sum() / (fewer + more + 1), "it has over two symbols"),
        Unexplained(signs / 2 - 0.25, "it has signs between cells that are not Tango's pictures"),
    ]
    choices = (
        MarkingChoice(0, markings),
        MarkingChoice(DISTINCT_COST, markings.with_flag("distinct")),
    )
    return Evidence(FAMILY.name, cells.candidate, choices, symbols, unexplained=strongest(misfits))
