"""Reading a grid as Sudoku, in digits or in pictures."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from gridglance.solver.families.sudoku import FAMILY, sudoku_rules
from gridglance.solver.model.rules import Rules
from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.digits import has_clues_around
from gridglance.vision.cells.lettered import glyphs_of, lettered, plain_lettering, upright
from gridglance.vision.cells.pictured import pictured
from gridglance.vision.families.sudoku.boxes import box_agreement, box_choices, is_jigsaw
from gridglance.vision.reading import Artwork, Evidence, Look, Refusal, Symbols

BOXES_SEEN = 0.3  # the lead in box agreement from which the lines alone say how boxes lie
MOST_STRANGERS = 0.15  # of the symbols: what misreading can cause, against another game
FEW = 4  # cells; so few are never too many
LARGEST_LUCKY = 6  # cells a side: a larger Latin square does not obey boxes by luck
IRREGULAR = "its regions are not regular boxes"


def propose(cells: Cells) -> Iterator[Evidence]:
    size = cells.grid.size
    if size not in FAMILY.boxes:
        return
    if glyphs_of(cells).shows_pictures:
        symbols, fit = pictured(cells, size), 0.6
    else:
        cells = upright(cells)
        symbols, fit = lettered(cells), 1.0 if size > LARGEST_LUCKY else 0.8
    if symbols.odds.shape[1] != size + 1:
        return
    choices = _rules(cells)
    irregular = IRREGULAR if is_jigsaw(cells.sighting.walls, choices[0]) else None
    reason = _objection(cells, symbols) or (irregular if size <= LARGEST_LUCKY else None)
    refusal = Refusal("unsupported", reason) if reason else None
    yield Evidence(
        FAMILY.name, fit, cells.sighting, choices, symbols, refusal=refusal, foreign_rule=irregular
    )


def stock_look(rules: Rules) -> Look:
    return plain_lettering(rules.symbols)


def _rules(cells: Cells) -> tuple[Rules, ...]:
    if cells.guidance.box:
        return (sudoku_rules(cells.grid.size, cells.guidance.box),)
    walls = cells.sighting.walls
    choices = box_choices(walls)
    best = box_agreement(walls, choices[0])
    return tuple(rules for rules in choices if best - box_agreement(walls, rules) < BOXES_SEEN)


def _objection(cells: Cells, symbols: Symbols) -> str | None:
    size, shown = cells.grid.size, symbols.likeliest
    if isinstance(symbols.look, Artwork):
        if len({*shown, *cells.told.values()} - {0}) < size - 1:
            return "it shows too few kinds of picture for a Sudoku of its size"
    elif size <= LARGEST_LUCKY and has_clues_around(cells.image, cells.grid):
        return "it has clues around its edge, which Sudoku does not"
    strangers = np.setdiff1d(np.flatnonzero(symbols.strangers > 0.5), list(cells.told))
    if len(strangers) > max(FEW, MOST_STRANGERS * np.count_nonzero(shown)):
        return "it holds symbols that are not Sudoku's"
    return None
