"""Arrangements of tiles: the goals, moves, and which can be finished.

The searches know of no goal but "each tile at home". They are given tiles that `homed` has
numbered by their homes, so the one number that is missing tells where the gap must end.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import isqrt

from gridglance.solver.model.markings import GOALS

Tiles = tuple[int, ...]
"""Each cell's tile, with 0 for the gap."""

GAP_LAST, GAP_FIRST, SPIRAL = GOALS
DESCRIPTIONS = {
    GAP_LAST: "the tiles in order with the gap last",
    GAP_FIRST: "the tiles in order with the gap first",
    SPIRAL: "the tiles in a clockwise spiral with the gap in the middle",
}


def goal(size: int, name: str = GAP_LAST) -> Tiles:
    count = size * size
    if name == GAP_FIRST:
        return tuple(range(count))
    order = _spiral(size) if name == SPIRAL else list(range(count))
    return tuple((order.index(cell) + 1) % count for cell in range(count))


def _spiral(size: int) -> list[int]:
    rows = [tuple(range(first, first + size)) for first in range(0, size * size, size)]
    order: list[int] = []
    while rows:
        order += rows[0]
        rows = list(zip(*rows[1:], strict=True))[::-1]
    return order


def homed(tiles: Sequence[int], wanted: Tiles) -> Tiles:
    """Each tile numbered by the cell, from 1, where `wanted` has it."""
    return tuple(tile and wanted.index(tile) + 1 for tile in tiles)


def gap_home(tiles: Sequence[int]) -> int:
    """Of homed tiles: the cell that is no tile's home."""
    return sum(range(len(tiles) + 1)) - sum(tiles) - 1


def slid(tiles: Sequence[int], tile: int) -> Tiles:
    """After `tile` and the gap change places."""
    return tuple(tile if own == 0 else 0 if own == tile else own for own in tiles)


def can_reach(tiles: Sequence[int], wanted: Tiles) -> bool:
    """Each move is one swap and takes the gap one step, so both counts keep the same parity."""
    swaps = sum(earlier > later for earlier, later in combinations(map(wanted.index, tiles), 2))
    return (swaps + steps_between(tiles.index(0), wanted.index(0), isqrt(len(tiles)))) % 2 == 0


def steps_between(cell: int, other: int, size: int) -> int:
    return abs(cell // size - other // size) + abs(cell % size - other % size)
