"""A grid read as pictures."""

from __future__ import annotations

import numpy as np

from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.pictures import (
    Groups,
    Pictures,
    group_alike,
    measure_pictures,
    picture_odds,
    see_pictures,
    without_placeholders,
    without_strays,
)
from gridglance.vision.cells.sprites import cut_sprite
from gridglance.vision.reading import Artwork, Symbols


def pictures_of(cells: Cells) -> Pictures:
    return cells.measure(_see)


def pictured(cells: Cells, expected: int | None) -> Symbols:
    """Numbered as they first appear. The odds are wider if there are more than `expected`."""
    pictures = pictures_of(cells)
    groups = group_alike(pictures, expected, forced=cells.guidance.puzzle is not None)
    common = [group for group in groups if len(group) > 1]
    if len(common) == expected and (others := without_strays(pictures, groups)):
        pictures, groups = others, common
    return as_symbols(cells, pictures, groups, list(range(1, len(groups) + 1)), expected or 0)


def as_symbols(
    cells: Cells, pictures: Pictures, groups: Groups, symbols: list[int], count: int
) -> Symbols:
    """`symbols` numbers the groups, and `count` is how many symbols the puzzle has."""
    odds = picture_odds(pictures, groups, symbols, max(count, len(groups), 1))
    sprites = {
        symbol: cut_sprite(cells.image, cells.grid, pictures, group)
        for symbol, group in zip(symbols, groups, strict=True)
        if symbol <= count
    }
    nothing = np.zeros(len(odds), np.float32)
    return Symbols(odds, nothing, nothing, measure_pictures(pictures, groups), Artwork(sprites))


def _see(cells: Cells) -> Pictures:
    return without_placeholders(see_pictures(cells.image, cells.grid))
