"""New KenKen puzzles: cut a Latin square into cages, and cut again wherever reasoning stalls."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from gridglance.solver.deduce.bits import members
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.reach import Level, at_level
from gridglance.solver.deduce.repertoire import Grade
from gridglance.solver.families.kenken.arithmetic import makes
from gridglance.solver.families.kenken.rules import build
from gridglance.solver.families.kenken.techniques import CAGES, REPERTOIRE
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import UNMARKED, Markings, MathCage
from gridglance.solver.model.play import Order
from gridglance.solver.model.shapes import pieces, sides
from gridglance.solver.search.generator import full_board

CAGE_SIZES = {
    "easy": (1, 2, 2, 2, 2, 2, 2, 3),
    "medium": (2, 2, 2, 3, 3),
    "hard": (2, 2, 2, 3, 3, 4),
    "expert": (2, 2, 3, 3, 3, 4),
}
"""Drawn from at random. A cage that is hemmed in stays smaller."""
OPERATOR_WEIGHTS = {"+": 2, "*": 2, "-": 2, "/": 5}
"""Two numbers seldom divide, so division is favoured where they do."""
LEVELS = {
    "easy": Level(CAGES, Grade.BASIC),
    "medium": Level(CAGES, Grade.BASIC),
    "hard": Level(REPERTOIRE, Grade.BASIC),
    "expert": Level(REPERTOIRE, Grade.PATTERN),
}


def invent(order: Order, play: Filling) -> Board:
    size, random = order.size, order.random
    solution = full_board(build(size, UNMARKED), random).cells

    def caged(kept: Iterable[MathCage], areas: Iterable[Sequence[int]]) -> Board:
        cages = (*kept, *(_cage(cells, solution, random) for cells in areas))
        return Board(build(size, Markings(math_cages=cages)), (0,) * len(solution))

    def fresh() -> Board:
        return caged((), _areas(size, CAGE_SIZES[order.level], random))

    def cut(board: Board, position: Position) -> Board:
        """A stalled cell leaves its cage, with a neighbour if the cage can spare two."""
        cell, cages = random.choice(members(position.empty)), board.rules.markings.math_cages
        old = next(cage for cage in cages if cell in cage.cells)
        beside = [other for other in sides(size)[cell] if other in old.cells]
        parted = [cell, *random.sample(beside, len(old.cells) > 3)]
        rest = pieces(set(old.cells).difference(parted), size)
        return caged((cage for cage in cages if cage != old), [parted, *map(sorted, rest)])

    return at_level(order.level, LEVELS, solution, fresh, cut)


def _areas(size: int, sizes: Sequence[int], random: Random) -> list[list[int]]:
    free, areas = set(range(size * size)), []
    while free:
        # Starting where there is least room leaves few cells alone.
        shuffled = random.sample(sorted(free), len(free))
        cells = [min(shuffled, key=lambda cell: len(free.intersection(sides(size)[cell])))]
        free.remove(cells[0])
        for _ in range(min(random.choice(sizes), size) - 1):
            if rim := [other for cell in cells for other in sides(size)[cell] if other in free]:
                cells.append(random.choice(rim))
                free.remove(cells[-1])
        areas.append(cells)
    return areas


def _cage(cells: Sequence[int], solution: Sequence[int], random: Random) -> MathCage:
    numbers = [solution[cell] for cell in cells]
    if len(cells) == 1:
        return MathCage(numbers[0], None, tuple(cells))
    ops = [op for op in OPERATOR_WEIGHTS if op in "+*" or (len(cells) == 2 and makes(op, numbers))]
    (op,) = random.choices(ops, [OPERATOR_WEIGHTS[own] for own in ops])
    return MathCage(makes(op, numbers) or 0, op, tuple(cells))
