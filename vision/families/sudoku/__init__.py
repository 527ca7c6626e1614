"""Reading a grid as Sudoku: in digits, with any markings and notes, or in pictures."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from gridglance.solver.families.sudoku import FAMILY
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.rules import Rules
from gridglance.vision.families.sudoku.boxes import is_irregular
from gridglance.vision.families.sudoku.cages import shows_cages, shows_sums
from gridglance.vision.families.sudoku.choices import Choice
from gridglance.vision.families.sudoku.markings import (
    Seen,
    boxes_of,
    notes_beside_sums,
    read_markings,
)
from gridglance.vision.families.sudoku.notes import read_notes, without_notes
from gridglance.vision.families.sudoku.other_rules import other_puzzle
from gridglance.vision.image.features import PICTURE
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.digits import has_clues_around
from gridglance.vision.measure.lettered import glyphs_of, lettered, plain_lettering, upright
from gridglance.vision.measure.pictured import pictured
from gridglance.vision.measure.walls import walls_of
from gridglance.vision.reading import Evidence, Look, Refusal, Symbols

MOST_STRANGERS = 0.15  # of the symbols: what misreading can cause, against another game
FEW = 4  # cells; so few are never too many
FEW_PICTURES = 0.15  # of the cells; a board of pictures has more
LARGEST_LUCKY = 6  # cells a side: a larger Latin square does not obey boxes by luck
IRREGULAR = "its regions are not regular boxes"


def propose(cells: Cells) -> Iterator[Evidence]:
    is_pictured = glyphs_of(cells).shows_pictures and not _is_killer(cells)
    if evidence := _in_pictures(cells) if is_pictured else _in_digits(cells):
        yield evidence


def stock_look(rules: Rules) -> Look:
    return plain_lettering(rules.symbols)


def _is_killer(cells: Cells) -> bool:
    """With no digit on it, a few specks outweigh the writing and it passes for pictures."""
    if glyphs_of(cells).chance_of(PICTURE).mean() > FEW_PICTURES:
        return False
    return shows_cages(walls_of(cells)) and shows_sums(walls_of(cells))


def _in_pictures(cells: Cells) -> Evidence | None:
    size = cells.grid.size
    if size not in FAMILY.boxes:
        return None
    symbols = pictured(cells, size)
    if symbols.probabilities.shape[1] != size + 1:
        return None
    irregular = IRREGULAR if is_irregular(cells.candidate.walls) else None
    reason = _strangers(cells, symbols) or (irregular if size <= LARGEST_LUCKY else None)
    if len({*symbols.likeliest, *cells.told.values()} - {0}) < size - 1:
        reason = "it shows too few kinds of picture for a Sudoku of its size"
    rules = _rules(size, _as_told(cells) or boxes_of(cells))
    refusal = Refusal("unsupported", reason) if reason else None
    return Evidence(
        FAMILY.name, 0.6, cells.candidate, rules, symbols, refusal=refusal, foreign_rule=irregular
    )


def _in_digits(cells: Cells) -> Evidence | None:
    # Without digits nothing says which way is up, and sums are only read upright.
    cells = upright(cells) if glyphs_of(cells).written.sum() > FEW else cells
    size, symbols = cells.grid.size, lettered(cells)
    seen = _as_told(cells) or read_markings(cells, int(np.count_nonzero(symbols.likeliest)))
    reason = other_puzzle(cells, bool(seen and seen.adds_up))
    if seen is None:
        if reason is None:
            return None
        other = Refusal("unsupported", reason)
        return Evidence(FAMILY.name, 0, cells.candidate, (), symbols, refusal=other)
    notes = read_notes(cells, symbols, notes_beside_sums(cells, seen))
    symbols = without_notes(symbols, notes)
    reason = reason or _strangers(cells, symbols)
    if size <= LARGEST_LUCKY and not reason and has_clues_around(cells.image, cells.grid):
        reason = "it has clues around its edge, which Sudoku does not"
    if size <= LARGEST_LUCKY and seen.is_irregular:
        reason = reason or seen.foreign_rule
    refusal = Refusal("unsure", seen.unread) if seen.unread else None
    is_caged = bool(seen.choices[0].markings.cages)
    return Evidence(
        FAMILY.name,
        1.0 if size > LARGEST_LUCKY or is_caged else 0.8,
        cells.candidate,
        _rules(size, seen),
        symbols,
        notes=notes,
        doubtful_markings=seen.doubtful,
        refusal=Refusal("unsupported", reason) if reason else refusal,
        foreign_rule=seen.foreign_rule,
    )


def _as_told(cells: Cells) -> Seen | None:
    """The player's own markings, if they fit this grid."""
    if markings := cells.read_options.markings:
        with suppress(GridglanceError):
            return Seen((Choice(0, FAMILY.rules(cells.grid.size, markings).markings),))
    return None


def _rules(size: int, seen: Seen) -> tuple[Rules, ...]:
    return tuple(FAMILY.rules(size, choice.markings) for choice in seen.choices)


def _strangers(cells: Cells, symbols: Symbols) -> str | None:
    strangers = np.setdiff1d(np.flatnonzero(symbols.strangers > 0.5), list(cells.told))
    if len(strangers) > max(FEW, MOST_STRANGERS * np.count_nonzero(symbols.likeliest)):
        return "it holds symbols that are not Sudoku's"
    return None
