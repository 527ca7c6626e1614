"""How cells lie to one another."""

from __future__ import annotations

from collections.abc import Container

Sides = tuple[bool, bool, bool, bool]
"""Top, right, bottom, left."""


def open_sides(cell: int, shape: Container[int], size: int) -> Sides:
    """Those on which `shape` ends."""
    column = cell % size
    return (
        cell - size not in shape,
        column == size - 1 or cell + 1 not in shape,
        cell + size not in shape,
        column == 0 or cell - 1 not in shape,
    )


def diagonals(size: int) -> tuple[range, range]:
    """The cells from the top left corner, and from the top right one."""
    return range(0, size * size, size + 1), range(size - 1, size * size - 1, size - 1)
