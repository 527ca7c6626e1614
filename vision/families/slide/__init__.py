"""Reading a grid as the slide puzzle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.families.slide import FAMILY
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import listing
from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.lettered import glyphs_of, plain_lettering, upright
from gridglance.vision.families.slide.numbers import Numbers, numbers
from gridglance.vision.families.slide.tiles import arrangement, shared_out
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import TRUSTED, Evidence, Lettering, Refusal, Symbols

LEAST_WRITTEN = 0.6  # of the cells: a few tiles may be covered or faint
CLEARLY_NOT = 0.002  # probability below which a cell is never given a tile to make up the set
CELLS_PER_SLIP = 12  # a board with more clear misfits than one in so many cells is another game
# Probabilities: the most for a tile that was not the likeliest by sight, the least that gets an
# answer, and the least that keeps a tile ahead of its rivals.
IN_DOUBT, DECIDED, BARELY = TRUSTED - 0.05, 0.75, 0.51
MOST_NAMED = 3  # missing tiles in a sentence
WHOLE_FIT, FLAWED_FIT = 0.99, 0.85
UNDECIDED = Refusal("unsure", "the order of some tiles cannot be seen")


def propose(cells: Cells) -> Iterator[Evidence]:
    count, forced = cells.grid.size**2, cells.guidance.puzzle is not None
    if not forced and glyphs_of(cells).written.sum() < LEAST_WRITTEN * count:
        return
    cells = upright(cells)
    seen = cells.measure(numbers)
    known = _known(seen, cells.told)
    odds = shared_out(known)
    tiles = arrangement(odds)
    chosen = np.arange(count), tiles
    misfits = known[chosen] < CLEARLY_NOT
    # A keypad or a list of levels has a number where the gap would have to be.
    has_gap = not misfits[tiles == 0].any()
    if not forced and not (has_gap and misfits.sum() <= count // CELLS_PER_SLIP):
        return

    refusal = UNDECIDED if odds[chosen].min() < DECIDED else None
    sure = np.where(known.argmax(axis=1) == tiles, odds[chosen], odds[chosen].clip(max=IN_DOUBT))
    if misfits.any():
        refusal = _lacking(sorted(tiles[misfits].tolist()))
        tiles = np.where(misfits, known.argmax(axis=1), tiles)
        sure[np.isin(tiles, tiles[misfits])] = IN_DOUBT
    odds = _leaning(odds + known, tiles, sure)
    odds[list(cells.told)] = seen.odds[list(cells.told)]
    yield Evidence(
        FAMILY.name,
        FLAWED_FIT if refusal else WHOLE_FIT,
        cells.sighting,
        (FAMILY.rules(cells.grid.size),),
        Symbols(odds, seen.hidden, np.zeros(count), None, seen.look),
        refusal=refusal,
        entered=frozenset(),
        is_checked=True,
    )


def stock_look(rules: Rules) -> Lettering:
    return plain_lettering(rules.symbols)


def _known(seen: Numbers, told: Mapping[int, int]) -> Floats:
    """What each cell may hold: anything if it is covered, and only what the player says."""
    count, hidden = len(seen.odds), seen.hidden[:, None]
    odds = seen.odds * (1 - hidden) + hidden / count
    for cell, tile in told.items():
        odds[cell] = np.arange(count) == tile
    return np.asarray(odds)


def _lacking(tiles: list[int]) -> Refusal:
    names = [f"tile {tile}" if tile else "the gap" for tile in tiles[:MOST_NAMED]]
    return Refusal("unsure", f"no cell shows {listing(names, 'or')}")


def _leaning(odds: Floats, tiles: NDArray[np.int_], sure: Floats) -> Floats:
    """Odds that give each cell's tile its `sure` probability, and keep the others' order."""
    chosen = np.eye(len(odds), dtype=bool)[tiles]
    others, sure = np.where(chosen, 0, odds), sure.clip(min=BARELY)[:, None]
    return np.where(chosen, sure, others / others.sum(axis=1, keepdims=True) * (1 - sure))
