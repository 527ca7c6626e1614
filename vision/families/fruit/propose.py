"""Reading a grid as the fruit puzzle."""

from __future__ import annotations

from gridglance.solver.families.fruit import FRUIT
from gridglance.solver.model.board import Board, find_clashes
from gridglance.vision.families.fruit.naming import fruit_fits
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import picture_board
from gridglance.vision.reading import Evidence, MarkingChoice


def in_pictures(cells: Measurements) -> Evidence:
    symbols = picture_board(cells, FRUIT.symbols, fruit_fits, _clashing_share)
    return Evidence(FRUIT.name, cells.candidate, (MarkingChoice(0, FRUIT.markings),), symbols)


def _clashing_share(group: list[int]) -> float:
    alone = Board(FRUIT, tuple(int(cell in group) for cell in range(FRUIT.cell_count)))
    return len(find_clashes(alone)) / len(group)


PROPOSERS = {"pictures": in_pictures}
