"""Reading a grid as Sudoku: in digits, with any markings and notes, or in pictures."""

from __future__ import annotations

import numpy as np

from gridglance.solver.families.sudoku import FAMILY
from gridglance.solver.model.family import PLAIN_VARIANT
from gridglance.vision.families.sudoku.boxes import is_irregular
from gridglance.vision.families.sudoku.markings import (
    IRREGULAR,
    boxes_of,
    notes_beside_sums,
    read_markings,
)
from gridglance.vision.families.sudoku.other_rules import operators, other_rules
from gridglance.vision.measure.digit_board import digit_board, upright
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.notes import read_notes, without_notes
from gridglance.vision.measure.picture_board import picture_board
from gridglance.vision.measure.summary import boxes_seen
from gridglance.vision.reading import Evidence, Unexplained, strongest


def in_digits(cells: Measurements) -> Evidence | None:
    cells = upright(cells)
    symbols = digit_board(cells)
    filled = int(np.count_nonzero(symbols.likeliest))
    seen = read_markings(cells, filled)
    if seen is None:
        return None
    best, signs = seen.choices[0].markings, list[Unexplained]()
    if PLAIN_VARIANT not in cells.read_options.variants:
        signs += other_rules(cells, seen.owners(cells.grid.size), filled)
        signs += [Unexplained(1, seen.foreign_rule)] if seen.foreign_rule else []
    if not seen.adds_up:
        signs.insert(0, operators(cells))
    notes = read_notes(cells, symbols, notes_beside_sums(cells, seen))
    return Evidence(
        FAMILY.name,
        cells.candidate,
        seen.choices,
        without_notes(symbols, notes),
        notes=notes,
        doubtful_markings=seen.doubtful,
        unread=seen.unread,
        unexplained=strongest(signs),
        plain_rules_may_settle=bool(best.regions) or seen.adds_up or boxes_seen(cells) > 0.5,
    )


def in_pictures(cells: Measurements) -> Evidence | None:
    if cells.grid.size not in FAMILY.boxes:
        return None
    return Evidence(
        FAMILY.name,
        cells.candidate,
        boxes_of(cells).choices,
        picture_board(cells, cells.grid.size),
        unexplained=Unexplained(1, IRREGULAR) if is_irregular(cells.candidate.walls) else None,
    )


PROPOSERS = {"digits": in_digits, "pictures": in_pictures}
