"""How the page shows a board: as its screenshot does, or else in its family's own look."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from gridglance.page.details import Details
from gridglance.page.previews import symbol_url
from gridglance.position import Position
from gridglance.solver import family_of
from gridglance.solver.model.colours import colour_names
from gridglance.vision.draw.region_names import clean_region_names
from gridglance.vision.families.drawings import stock_look
from gridglance.vision.reading import Artwork, Colour

BARE_REACH = 0.6
"""Share of the way from a cell's middle to a corner, where no symbol or border is likely to be."""
DISTINCT_TINTS = 12
"""Levels of 255 in some channel, between two regions' colours that a player can tell apart."""
DARKEST_TINT = 90
"""Level of 255 in the brightest channel. On a darker colour, dark symbols would be lost."""


def look_json(position: Position) -> Details:
    """`colours` are what hints call the regions."""
    assert position.board
    rules, look = position.board.rules, position.reading and position.reading.look
    tints = _tints(position)
    has_cut_outs = isinstance(look, Artwork) and bool(look.sprites)
    return {
        "symbols": symbols_json(position),
        "tints": tints and [*map(css_colour, tints)],
        "colours": colour_names(tints) if tints else clean_region_names(rules),
        "can_rename": has_cut_outs and len(rules.nouns or ()) > 1,
    }


def symbols_json(position: Position) -> list[Details]:
    """How to name and show symbol 1, 2, ..."""
    assert position.board
    rules = position.board.rules
    seen, stock = position.reading and position.reading.look, stock_look(rules)
    sprites = seen.sprites if isinstance(seen, Artwork) else {}
    stocked = stock.stock if isinstance(stock, Artwork) else {}
    usual = stock_look(family_of(rules).plain_rules())
    if isinstance(usual, Artwork) and stocked is not usual.stock:
        # Only the family's usual pictures have an address.
        sprites = {**stocked, **sprites}
    symbols: list[Details] = []
    for symbol, name in enumerate(position.symbol_names, 1):
        picture = f"page/{rules.name}/{symbol}" if symbol in stocked else None
        if symbol in sprites:
            picture = symbol_url(sprites[symbol])
        symbols.append({"name": name, "label": name.split()[-1], "picture": picture})
    return symbols


def css_colour(colour: Iterable[int]) -> str:
    return "rgb({} {} {})".format(*colour)


def _tints(position: Position) -> list[Colour] | None:
    """The colour of region 1, 2, ... in the screenshot, if each has a usable one of its own."""
    board, image, reading = position.board, position.image, position.reading
    if not (board and board.rules.markings.regions and reading) or image is None:
        return None
    quads = reading.grid.quads
    spots = BARE_REACH * quads + (1 - BARE_REACH) * quads.mean(axis=1, keepdims=True)
    spots = spots.clip(0, np.array(image.shape[1::-1]) - 1).astype(int)
    tints = []
    for cells in board.rules.markings.region_cells:
        xs, ys = spots[list(cells)].reshape(-1, 2).T
        tints.append(np.median(image[ys, xs], axis=0).astype(int))
    are_distinct = all(abs(a - b).max() >= DISTINCT_TINTS for a, b in combinations(tints, 2))
    if not are_distinct or min(tint.max() for tint in tints) < DARKEST_TINT:
        return None
    return [(int(red), int(green), int(blue)) for red, green, blue in tints]
