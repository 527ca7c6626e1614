"""Arrangements of tiles: the goal, moves, and which can be finished."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import isqrt

Tiles = tuple[int, ...]
"""Each cell's tile, with 0 for the gap."""


def goal(size: int) -> Tiles:
    return (*range(1, size * size), 0)


def slid(tiles: Sequence[int], tile: int) -> Tiles:
    """After `tile` and the gap change places."""
    return tuple(tile if own == 0 else 0 if own == tile else own for own in tiles)


def can_finish(tiles: Sequence[int]) -> bool:
    """Each move is one swap and takes the gap one step, so both counts keep the same parity."""
    size = isqrt(len(tiles))
    order = [tile or len(tiles) for tile in tiles]
    swaps = sum(earlier > later for earlier, later in combinations(order, 2))
    row, column = divmod(tiles.index(0), size)
    return (swaps + row + column) % 2 == 0


def steps_between(cell: int, other: int, size: int) -> int:
    return abs(cell // size - other // size) + abs(cell % size - other % size)
