"""Reading a grid as the fruit puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gridglance.solver.families.fruit import FRUIT
from gridglance.solver.model.rules import Rules
from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.lettered import glyphs_of
from gridglance.vision.cells.pictured import as_symbols, pictures_of
from gridglance.vision.cells.pictures import group_alike
from gridglance.vision.families.fruit.naming import as_four_fruits, name_fruit
from gridglance.vision.families.fruit.stock import stock_fruit
from gridglance.vision.reading import Artwork, Evidence, Look, Refusal


def propose(cells: Cells) -> Iterator[Evidence]:
    if cells.grid.size != FRUIT.size:
        return
    if not cells.guidance.puzzle and not glyphs_of(cells).shows_pictures:
        return
    pictures = pictures_of(cells)
    emptied = [cell for cell, symbol in cells.told.items() if not symbol]
    kept = ~np.isin(np.arange(FRUIT.cell_count), emptied)
    pictures = replace(pictures, filled=pictures.filled * kept)
    groups = group_alike(pictures, FRUIT.symbols, forced=cells.guidance.puzzle is not None)
    pictures, groups = as_four_fruits(pictures, groups)
    if len(groups) > FRUIT.symbols:
        return
    symbols = as_symbols(cells, pictures, groups, name_fruit(pictures, groups), FRUIT.symbols)
    refusal = None
    if len(groups) < FRUIT.symbols - 1:
        refusal = Refusal("unsupported", "it shows too few kinds of picture for the fruit puzzle")
    yield Evidence(FRUIT.name, 0.95, cells.sighting, (FRUIT,), symbols, refusal=refusal)


def stock_look(rules: Rules) -> Look:
    return Artwork({}, stock_fruit())
