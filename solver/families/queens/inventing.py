"""New Queens puzzles: place the queens, grow a region round each, then spoil other solutions."""

from __future__ import annotations

from itertools import pairwise
from math import inf
from random import Random

from gridglance.solver.families.queens.rules import build
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.play import Order
from gridglance.solver.model.shapes import piece_of, sides
from gridglance.solver.search.search import find_solutions, needs_no_guess

SMALLEST_REGION = {"easy": 1, "medium": 1, "hard": 2, "expert": 3}
"""Cells, where the board has room. The smaller a region, the sooner it gives its queen away."""
ROOMY_UP_TO = 10
"""Cells a side, above which one solution is too rare unless a region may have two cells."""
SMALL_SHARE = {"easy": 0.7, "medium": 0.6, "hard": 0.6, "expert": 0.6}
"""The share of regions that stop growing early. Without some, solutions abound."""
SMALL_SPREAD = 3
"""Cells by which such a region may outgrow the smallest."""


def invent(order: Order, play: Filling) -> Board:
    """Exactly one solution. Only an easy puzzle falls to "the last cell left" alone."""
    size, random = order.size, order.random
    smallest = min(SMALLEST_REGION[order.level], size // 2 if size <= ROOMY_UP_TO else 2)
    while True:
        queens = _queens(size, random)
        small = random.sample(range(size), round(SMALL_SHARE[order.level] * size))
        limits = {region: smallest + random.randint(0, SMALL_SPREAD) for region in small}
        regions = _grown(queens, limits, random)
        if regions and min(map(regions.count, range(size))) >= smallest:
            board = _made_unique(regions, queens, smallest, random)
            is_right = board and needs_no_guess(board) == (order.level == "easy")
            if board and is_right and play.suits(board, order.level):
                return board


def _queens(size: int, random: Random) -> list[int]:
    while True:
        columns = random.sample(range(size), size)
        if all(abs(upper - lower) > 1 for upper, lower in pairwise(columns)):
            return [row * size + column for row, column in enumerate(columns)]


def _grown(queens: list[int], limits: dict[int, int], random: Random) -> list[int] | None:
    """Each cell's region; None if regions that stopped growing wall a cell in."""
    size = len(queens)
    regions = {queen: region for region, queen in enumerate(queens)}
    areas = [1] * size
    rim = [(cell, regions[queen]) for queen in queens for cell in sides(size)[queen]]
    while rim:
        cell, region = rim.pop(random.randrange(len(rim)))
        if cell not in regions and areas[region] < limits.get(region, inf):
            regions[cell] = region
            areas[region] += 1
            rim += [(other, region) for other in sides(size)[cell] if other not in regions]
    return [regions[cell] for cell in sorted(regions)] if len(regions) == size * size else None


def _made_unique(
    regions: list[int], queens: list[int], smallest: int, random: Random
) -> Board | None:
    """Hands a cell of each rival solution to another region, which then has two queens."""
    size = len(queens)
    for _ in regions:
        board = Board(build(size, Markings(regions=tuple(regions))), (0,) * len(regions))
        solutions = find_solutions(board, 2, inf)
        if len(solutions) == 1:
            return board
        rivals = {cell for solution in solutions for cell, queen in enumerate(solution) if queen}
        gifts = [
            gift
            for cell in sorted(rivals.difference(queens))
            for gift in _gifts(cell, regions, queens[regions[cell]], size)
            if regions.count(regions[cell]) - len(gift[0]) >= smallest
        ]
        if not gifts:
            break
        # Large regions take the cells, so that the small ones stay small.
        weights = [(regions.count(taker) / len(cells)) ** 2 for cells, taker in gifts]
        cells, taker = random.choices(gifts, weights)[0]
        for cell in cells:
            regions[cell] = taker
    return None


def _gifts(cell: int, regions: list[int], queen: int, size: int) -> list[tuple[set[int], int]]:
    """Ways to give `cell` to another region: the cells that go with it, and who takes them.

    Those are a shortest path to the taker, and whatever that cuts off from the region's queen.
    """
    own = {other for other, region in enumerate(regions) if region == regions[cell]}
    paths, seen = [[cell]], {cell, queen}
    for path in paths:
        beside = sides(size)[path[-1]]
        if takers := sorted({regions[other] for other in beside if other not in own}):
            return [(own - piece_of(queen, own.difference(path), size), n) for n in takers]
        paths += [[*path, other] for other in beside if other not in seen]
        seen.update(beside)
    return []
