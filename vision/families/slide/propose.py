"""Reading a grid as the slide puzzle."""

from __future__ import annotations

import numpy as np

from gridglance.solver.families.slide import FAMILY
from gridglance.solver.model.markings import UNMARKED
from gridglance.solver.model.wording import listing
from gridglance.vision.families.slide.numbers import numbers
from gridglance.vision.families.slide.tiles import assign
from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.digit_board import glyphs_of, upright
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.reading import (
    TRUSTED,
    Evidence,
    MarkingChoice,
    Symbols,
    Unexplained,
    strongest,
)

DECIDED = 0.75  # the probability that each tile needs for the board to get an answer
MOST_NAMED = 3  # missing tiles in a sentence


def in_tiles(cells: Measurements) -> Evidence:
    cells = upright(cells)
    seen, size = cells.measure(numbers), cells.grid.size
    assigned = assign(seen.probabilities, seen.hidden)
    # A tile under something flat looks like one more gap, and a keypad has no gap at all.
    blanks = int((assigned.probabilities.argmax(axis=1) == 0).sum())
    lacking = len(assigned.missing) - min(max(blanks - 1, 0), size // 2)
    glyphs, gap = glyphs_of(cells), assigned.probabilities[:, 0].argmax()
    numbered = np.maximum(glyphs.written - glyphs.chance_of("0"), 1 - seen.probabilities[:, 0])
    is_numbered = numbered[gap] > TRUSTED and seen.hidden[gap] < 0.5
    signs = [
        Unexplained(0 in assigned.missing or is_numbered, "it has no gap for a tile to slide into"),
        Unexplained(lacking / size, "its numbers are not those of a square slide puzzle"),
        Unexplained(2 - 2.5 * assigned.shown, "too few of its numbers show for a slide puzzle"),
    ]
    return Evidence(
        FAMILY.name,
        cells.candidate,
        (MarkingChoice(0, UNMARKED),),
        Symbols(seen.probabilities, seen.hidden, np.zeros(size * size), None, seen.look),
        unexplained=strongest(signs),
        redundancy=_each_tile_once,
        is_checked=True,
    )


def _each_tile_once(probabilities: Floats, hidden: Floats) -> tuple[Floats, str | None]:
    assigned, objection = assign(probabilities, hidden), None
    if assigned.missing:
        names = [f"tile {tile}" if tile else "the gap" for tile in assigned.missing[:MOST_NAMED]]
        objection = f"no cell shows {listing(names, 'or')}"
    elif assigned.weakest < DECIDED:
        objection = "the order of some tiles cannot be seen"
    return assigned.probabilities, objection


PROPOSERS = {"tiles": in_tiles}
