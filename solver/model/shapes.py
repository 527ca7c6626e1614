"""How cells lie beside one another."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache


@cache
def sides(size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells that share an edge with it."""
    return tuple(
        tuple(
            (row + down) * size + column + across
            for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0))
            if 0 <= row + down < size and 0 <= column + across < size
        )
        for row in range(size)
        for column in range(size)
    )


def is_connected(cells: Iterable[int], size: int) -> bool:
    """Whether the cells make one piece, joined by their edges."""
    unreached = set(cells)
    reached = [unreached.pop()] if unreached else []
    for cell in reached:
        joined = unreached.intersection(sides(size)[cell])
        unreached -= joined
        reached += joined
    return not unreached
