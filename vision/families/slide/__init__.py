"""Reading a grid as the slide puzzle."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from gridglance.solver.families.slide import FAMILY
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import listing
from gridglance.vision.families.slide.numbers import may_be_tiles, numbers
from gridglance.vision.families.slide.tiles import Assignment, deal
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.lettered import plain_lettering, upright
from gridglance.vision.reading import Evidence, Lettering, Refusal, Symbols

CELLS_PER_SLIP = 12  # a board that lacks more tiles than one in so many is another game
CELLS_PER_BLANK = 8  # likewise for blank cells, besides the gap
LEAST_SHOWN = 0.7  # of the tiles: a covered corner of a Sudoku could be anything
DECIDED = 0.75  # the probability that each tile needs for the board to get an answer
WHOLE_FIT, FLAWED_FIT = 0.99, 0.85
MOST_NAMED = 3  # missing tiles in a sentence


def propose(cells: Cells) -> Iterator[Evidence]:
    count, forced = cells.grid.size**2, cells.read_options.puzzle is not None
    if not forced and not may_be_tiles(cells):
        return
    cells = upright(cells)
    seen = cells.measure(numbers)
    dealt = deal(seen.probabilities, seen.hidden, cells.told)
    # Halfway through correcting two tiles, the board is still the puzzle that it looks like.
    if not (forced or _is_slide(dealt) or _is_slide(deal(seen.probabilities, seen.hidden, {}))):
        return
    refusal = _objection(dealt)
    yield Evidence(
        FAMILY.name,
        FLAWED_FIT if refusal else WHOLE_FIT,
        cells.candidate,
        (FAMILY.rules(cells.grid.size),),
        Symbols(dealt.probabilities, seen.hidden, np.zeros(count), None, seen.look),
        refusal=refusal,
        entered=frozenset(),
        is_checked=True,
    )


def stock_look(rules: Rules) -> Lettering:
    return plain_lettering(rules.symbols)


def _is_slide(dealt: Assignment) -> bool:
    """A keypad or a list of levels has a number where the gap would have to be."""
    if dealt.shown < LEAST_SHOWN:
        return False
    count, blanks = len(dealt.probabilities), int((dealt.probabilities.argmax(axis=1) == 0).sum())
    # A tile under something flat looks like one more gap.
    excused = min(max(blanks - 1, 0), count // CELLS_PER_BLANK)
    return 0 not in dealt.missing and len(dealt.missing) - excused <= count // CELLS_PER_SLIP


def _objection(dealt: Assignment) -> Refusal | None:
    if dealt.missing:
        names = [f"tile {tile}" if tile else "the gap" for tile in dealt.missing[:MOST_NAMED]]
        return Refusal("unsure", f"no cell shows {listing(names, 'or')}")
    if dealt.weakest < DECIDED:
        return Refusal("unsure", "the order of some tiles cannot be seen")
    return None
