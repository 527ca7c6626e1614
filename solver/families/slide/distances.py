"""Tables of the fewest moves that bring a few tiles home.

A table has an entry for every way to lay its pieces on the cells. The entry's number has one digit
for each piece, the first piece lowest, and that digit is the piece's cell.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.model.shapes import sides

Table = NDArray[np.uint8]
Numbers = NDArray[np.intp]

UNREACHED = 255


def steps_within(cells: Sequence[int], size: int) -> Numbers:
    """Four rows, which give each of `cells` its neighbours among them, or else itself."""
    steps = np.tile(np.arange(len(cells)), (4, 1))
    for place, cell in enumerate(cells):
        beside = [cells.index(other) for other in sides(size)[cell] if other in cells]
        steps[: len(beside), place] = beside
    return steps


def loose_table(homes: Sequence[int], size: int) -> Table:
    """As if the other tiles were not there. Such tables of different tiles can be added."""
    count = size * size
    strides = steps_within(range(count), size) - np.arange(count)

    def moves(entries: Numbers) -> Iterator[Numbers]:
        for piece in range(len(homes)):
            cells = entries // count**piece % count
            for stride in strides * count**piece:
                yield entries + stride[cells]

    return _spread(len(homes), count, [entry(homes, count)], moves)


def exact_table(homes: Sequence[int], free: Sequence[int], size: int) -> Table:
    """True moves within `free`, whose places are the digits. The gap is the last piece."""
    count, pieces = len(free), len(homes)
    steps = steps_within(free, size)

    def moves(entries: Numbers) -> Iterator[Numbers]:
        *tiles, gap = (entries // count**piece % count for piece in range(pieces + 1))
        for step in steps:
            target = step[gap]
            pushed = sum((cells == target) * count**piece for piece, cells in enumerate(tiles))
            yield entries + (target - gap) * (count**pieces - pushed)

    places = [free.index(home) for home in homes]
    goals = [entry([*places, gap], count) for gap in range(count) if gap not in places]
    return _spread(pieces + 1, count, goals, moves)


def entry(places: Sequence[int], count: int) -> int:
    return sum(place * count**piece for piece, place in enumerate(places))


def _spread(
    pieces: int, count: int, goals: list[int], moves: Callable[[Numbers], Iterator[Numbers]]
) -> Table:
    """Breadth first, outwards from the goals."""
    unseen = np.ones((count,) * pieces, bool)
    for first, second in combinations(np.indices(unseen.shape, sparse=True), 2):
        unseen &= first != second
    unseen = unseen.ravel()
    table = np.full(unseen.size, UNREACHED, np.uint8)
    rim, distance = np.array(goals), 0
    while rim.size:
        table[rim], unseen[rim] = distance, False
        reached = np.zeros_like(unseen)
        for entries in moves(rim):
            reached[entries] = True
        rim, distance = np.flatnonzero(reached & unseen), distance + 1
    return table
