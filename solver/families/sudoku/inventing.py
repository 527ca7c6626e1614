"""Finished boards with new markings, for new killer, jigsaw and diagonal puzzles."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random

from gridglance.solver.families.sudoku.rules import build
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import Cage, Markings
from gridglance.solver.model.play import Order
from gridglance.solver.model.shapes import is_connected, sides
from gridglance.solver.search.generator import full_board, most_hemmed_in
from gridglance.solver.search.search import find_solutions

CAGE_SIZES = (2, 2, 2, 2, 3, 3, 3, 4, 4, 5)
"""Drawn from at random. A cage that is hemmed in stays smaller."""
TRADES = 6
"""Tries, for each cell of the board, at trading cells between two regions."""
LAYOUT_STEPS = 500
"""Choices after which a layout of regions is dropped: some have no solution, and hide it well."""


def invent(order: Order, play: Filling) -> Board:
    return play.thinned(lambda: finished_board(order), order.level, order.random)


def finished_board(order: Order) -> Board:
    size, random = order.size, order.random
    markings = Markings(diagonals="diagonal" in order.variants)
    if "jigsaw" in order.variants:
        board = _jigsaw(size, markings, random)
    else:
        board = full_board(build(size, markings), random)
    if "killer" not in order.variants:
        return board
    markings = replace(board.rules.markings, cages=_cages(board, random))
    return Board(build(size, markings), board.cells)


def _jigsaw(size: int, markings: Markings, random: Random) -> Board:
    while True:
        rules = build(size, replace(markings, regions=_regions(size, random)))
        cells = (*random.sample(range(1, size + 1), size), *[0] * (size * size - size))
        with suppress(TimeoutError):
            for solution in find_solutions(Board(rules, cells), 1, inf, LAYOUT_STEPS):
                return Board(rules, solution)


def _regions(size: int, random: Random) -> tuple[int, ...]:
    """Starts from compact regions, and trades cells wherever both stay in one piece."""
    band = round(size**0.5)

    def along_the_bands(cell: int) -> tuple[int, int, int]:
        row, column = divmod(cell, size)
        return row // band, -column if row // band % 2 else column, row

    regions = [0] * size * size
    for place, cell in enumerate(sorted(range(size * size), key=along_the_bands)):
        regions[cell] = place // size

    def cells_of(region: int) -> list[int]:
        return [cell for cell, own in enumerate(regions) if own == region]

    for _ in range(TRADES * len(regions)):
        cell = random.randrange(len(regions))
        giver, taker = regions[cell], regions[random.choice(sides(size)[cell])]
        if giver == taker:
            continue
        border = [n for n in cells_of(taker) if any(regions[m] == giver for m in sides(size)[n])]
        other = random.choice(border)
        regions[cell], regions[other] = taker, giver
        if not (is_connected(cells_of(giver), size) and is_connected(cells_of(taker), size)):
            regions[cell], regions[other] = giver, taker
    return tuple(regions)


def _cages(full: Board, random: Random) -> tuple[Cage, ...]:
    size, symbols = full.rules.size, full.cells
    free = set(range(len(symbols)))
    cages = []
    while free:
        cells = [most_hemmed_in(free, size, random)]
        free.remove(cells[0])
        for _ in range(min(random.choice(CAGE_SIZES), size - 1) - 1):
            held = {symbols[cell] for cell in cells}
            rim = [n for cell in cells for n in sides(size)[cell] if symbols[n] not in held]
            if rim := [cell for cell in rim if cell in free]:
                cells.append(random.choice(rim))
                free.remove(cells[-1])
        cages.append(Cage(sum(symbols[cell] for cell in cells), tuple(cells)))
    return tuple(cages)
