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


def piece_of(cell: int, cells: Iterable[int], size: int) -> set[int]:
    """`cell`, and those of `cells` that are joined to it by their edges."""
    unreached, reached = set(cells) - {cell}, [cell]
    for own in reached:
        joined = unreached.intersection(sides(size)[own])
        unreached -= joined
        reached += joined
    return set(reached)


def pieces(cells: Iterable[int], size: int) -> list[set[int]]:
    """The cells, parted where no edge joins them."""
    rest, found = set(cells), []
    while rest:
        found.append(piece_of(min(rest), rest, size))
        rest -= found[-1]
    return found


def is_connected(cells: Iterable[int], size: int) -> bool:
    """Whether the cells make one piece."""
    whole = set(cells)
    return not whole or piece_of(min(whole), whole, size) == whole
