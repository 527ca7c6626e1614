"""Reading a grid as Tango."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from gridglance.solver.families.tango import FAMILY
from gridglance.solver.model.markings import Markings, misfit
from gridglance.solver.model.rules import Rules
from gridglance.vision.families.tango.pieces import MOON, SUN, pieces, shows_sun_and_moon
from gridglance.vision.families.tango.shading import unshaded_entries
from gridglance.vision.families.tango.signs import clear_signs, sign_choices
from gridglance.vision.image.emblems import arc, emblem
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.edges import edges
from gridglance.vision.measure.tints import tints
from gridglance.vision.measure.tokens import may_hold_tokens, tokens
from gridglance.vision.reading import Artwork, Evidence

FEWEST_SIGNS = 2  # one may be a player's memo or a cursor on a board of other pictures
SIGNED_FIT, UNSIGNED_FIT = 0.97, 0.8


def propose(cells: Cells) -> Iterator[Evidence]:
    size, told = cells.grid.size, cells.read_options.markings
    # Told signs are for one size, while the search tries rival grids of others.
    if told and misfit(Markings(signs=told.signs), size):
        return
    forced, seen = cells.read_options.puzzle is not None, cells.measure(tokens)
    if not forced and not may_hold_tokens(cells):
        return
    signed = clear_signs(cells.measure(edges)) >= FEWEST_SIGNS
    if not (forced or signed or shows_sun_and_moon(seen)):
        return
    symbols = pieces(cells)
    if symbols is None or not (forced or any(symbols.likeliest)):
        return
    choices, doubtful = sign_choices(cells.measure(edges), size)
    if told is not None:
        choices, doubtful = [told.signs], frozenset()
    assert isinstance(symbols.look, Artwork)
    yield Evidence(
        FAMILY.name,
        SIGNED_FIT if signed else UNSIGNED_FIT,
        cells.candidate,
        tuple(FAMILY.rules(size, Markings(signs=signs)) for signs in choices),
        replace(symbols, look=replace(symbols.look, stock=_look().stock)),
        doubtful_markings=doubtful,
        entered=unshaded_entries(cells.measure(tints), symbols.probabilities[:, 0] < 0.5),
    )


def stock_look(rules: Rules) -> Artwork:
    return _look()


@cache
def _look() -> Artwork:
    disc, bite = arc(0.5, 0.5, 0.4, -65, 195), arc(0.34, 0.3, 0.34, -33, 145)
    outside = np.hypot(*(disc - (0.34, 0.3)).T) > 0.34
    inside = np.hypot(*(bite - 0.5).T) < 0.4
    crescent = np.vstack([disc[outside], bite[inside][::-1]])
    sun = emblem([arc(0.5, 0.5, 0.4)], (255, 180, 35), (190, 95, 20))
    return Artwork({}, {SUN: sun, MOON: emblem([crescent], (95, 150, 240), (25, 65, 150))})
