"""New KenKen puzzles: cut a Latin square into cages, and cut again wherever reasoning stalls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from gridglance.solver.deduce.reach import Level
from gridglance.solver.deduce.repertoire import Grade
from gridglance.solver.families.kenken.arithmetic import makes
from gridglance.solver.families.kenken.rules import build
from gridglance.solver.families.kenken.techniques import CAGES, CAGES_IN_LINES, REPERTOIRE
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import UNMARKED, Markings, MathCage
from gridglance.solver.model.play import Order
from gridglance.solver.model.shapes import pieces, sides
from gridglance.solver.search.generator import full_board, most_hemmed_in

CAGE_SIZES = {
    "easy": (1, 2, 2, 2, 2, 2, 2, 3),
    "medium": (2, 2, 2, 3, 3),
    "hard": (2, 2, 3, 3, 3, 4),
    "expert": (2, 3, 3, 3, 4, 4),
}
"""Drawn from at random. A cage that is hemmed in stays smaller."""
OPERATOR_WEIGHTS = {"+": 2, "*": 2, "-": 2, "/": 5}
"""Two numbers seldom divide, so division is favoured where they do."""
LEVELS = {
    "easy": (Level(CAGES, Grade.BASIC), None),
    "medium": (Level(CAGES, Grade.BASIC), None),
    "hard": (Level(CAGES_IN_LINES, Grade.BASIC), Level(CAGES, Grade.BASIC)),
    "expert": (Level(REPERTOIRE, Grade.PATTERN), Level(CAGES_IN_LINES, Grade.BASIC)),
}
"""The techniques that finish a level's puzzles, and those that do not."""
SMALLEST_HARD = 4
"""Cells a side. The ways to fill its cages finish any smaller board."""


def invent(order: Order, play: Filling) -> Board:
    (own, below), size, random = LEVELS[order.level], order.size, order.random
    cells = range(size * size)
    smaller = order._replace(level="medium") if below else order
    while True:
        solution = full_board(build(size, UNMARKED), random).cells
        board, stalls = _caged((), _areas(set(cells), order), solution, order), 0
        for _ in cells:
            if below and size >= SMALLEST_HARD and below.finishes(board, solution):
                board, stalls = _recut(board, random.choice(cells), solution, order), 0
            elif stalled := own.stalls_at(board, solution):
                # Cutting afresh may go on for ever, and parting a cell from its cage cannot.
                cut = _recut if (stalls := stalls + 1) <= 2 * size else _parted
                board = cut(board, random.choice(stalled), solution, smaller)
            else:
                return board


def _recut(board: Board, cell: int, solution: Sequence[int], order: Order) -> Board:
    """With new cages in place of those at and beside `cell`."""
    near = {cell, *sides(order.size)[cell]}
    kept = [cage for cage in board.rules.markings.math_cages if near.isdisjoint(cage.cells)]
    free = set(range(len(solution))).difference(*(cage.cells for cage in kept))
    return _caged(kept, _areas(free, order), solution, order)


def _parted(board: Board, cell: int, solution: Sequence[int], order: Order) -> Board:
    """`cell` leaves its cage, with a neighbour if the cage can spare two."""
    cages = board.rules.markings.math_cages
    old = next(cage for cage in cages if cell in cage.cells)
    beside = [other for other in sides(order.size)[cell] if other in old.cells]
    parted = [cell, *order.random.sample(beside, len(old.cells) > 3)]
    areas = [parted, *map(sorted, pieces(set(old.cells).difference(parted), order.size))]
    return _caged([cage for cage in cages if cage != old], areas, solution, order)


def _caged(
    kept: Iterable[MathCage], areas: Iterable[Sequence[int]], solution: Sequence[int], order: Order
) -> Board:
    cages = (*kept, *(_cage(cells, solution, order.random) for cells in areas))
    return Board(build(order.size, Markings(math_cages=cages)), (0,) * len(solution))


def _areas(free: set[int], order: Order) -> Iterator[list[int]]:
    size, random = order.size, order.random
    while free:
        cells = [most_hemmed_in(free, size, random)]
        free.remove(cells[0])
        for _ in range(min(random.choice(CAGE_SIZES[order.level]), size) - 1):
            if rim := [other for cell in cells for other in sides(size)[cell] if other in free]:
                cells.append(random.choice(rim))
                free.remove(cells[-1])
        yield cells


def _cage(cells: Sequence[int], solution: Sequence[int], random: Random) -> MathCage:
    numbers = [solution[cell] for cell in cells]
    if len(cells) == 1:
        return MathCage(numbers[0], None, tuple(cells))
    ops = [op for op in OPERATOR_WEIGHTS if op in "+*" or (len(cells) == 2 and makes(op, numbers))]
    (op,) = random.choices(ops, [OPERATOR_WEIGHTS[own] for own in ops])
    return MathCage(makes(op, numbers) or 0, op, tuple(cells))
