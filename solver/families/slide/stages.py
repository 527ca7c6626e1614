"""The way that people solve it: finish an outer row, then an outer column, and leave them be.

Each move here takes the first unfinished stage one move nearer its end, by an exact table, and
touches no earlier stage. So these moves always reach the goal, with no memory of those before.
"""

from __future__ import annotations

from functools import cache
from math import isqrt
from typing import NamedTuple

from gridglance.solver.families.slide.distances import Table, entry, exact_table
from gridglance.solver.families.slide.tiles import Tiles, gap_home, slid, steps_between
from gridglance.solver.model.shapes import sides

LARGEST_TABLE = 2_000_000
"""Entries, and bytes. A line that would need more is done in two parts."""


class Stage(NamedTuple):
    line: str
    """Such as "row 1"."""
    homes: tuple[int, ...]
    """The cells that it fills."""
    free: tuple[int, ...]
    """The cells that earlier stages have not filled."""


class StagedMove(NamedTuple):
    tile: int
    stage: Stage
    left: int
    """Moves to the end of the stage, with this one."""


def staged_move(tiles: Tiles) -> StagedMove | None:
    """None at the goal. The board must be one that can be finished."""
    size = isqrt(len(tiles))
    stages = _stages(size, gap_home(tiles))
    unfinished = (s for s in stages if any(tiles[home] != home + 1 for home in s.homes))
    if (stage := next(unfinished, None)) is None:
        return None
    table, gap = _table(stage, size), tiles.index(0)

    def cost(cell: int) -> tuple[int, int]:
        after = slid(tiles, tiles[cell])
        pieces = (*(home + 1 for home in stage.homes), 0)
        places = [stage.free.index(after.index(piece)) for piece in pieces]
        # Of equally good moves, one that also takes its tile towards home saves moves later.
        home = tiles[cell] - 1
        drift = steps_between(gap, home, size) - steps_between(cell, home, size)
        return int(table[entry(places, len(stage.free))]), drift

    cell = min((cell for cell in sides(size)[gap] if cell in stage.free), key=cost)
    return StagedMove(tiles[cell], stage, cost(cell)[0] + 1)


def staged_route(tiles: Tiles) -> tuple[int, ...]:
    route = []
    while move := staged_move(tiles):
        route.append(move.tile)
        tiles = slid(tiles, move.tile)
    return tuple(route)


@cache
def _stages(size: int, gap: int) -> list[Stage]:
    """Takes off the lines that lie furthest from the gap's home, until two by three are left."""
    rows, columns = list(range(size)), list(range(size))
    lines = []
    for _ in range(size - 2):
        row = _furthest(rows, gap // size)
        rows.remove(row)
        lines.append((f"row {row + 1}", tuple(row * size + own for own in columns)))
        column = _furthest(columns, gap % size)
        columns.remove(column)
        lines.append((f"column {column + 1}", tuple(own * size + column for own in rows)))
    stages, free = [], tuple(range(size * size))
    for name, line in lines[:-1]:
        # The last cell of a line cannot be filled without moving the one before it.
        half = (len(line) + 1) // 2
        is_small = len(free) ** (len(line) + 1) <= LARGEST_TABLE
        for homes in [line] if is_small else [line[:half], line[half:]]:
            stages.append(Stage(name, homes, free))
            free = tuple(cell for cell in free if cell not in homes)
    rest = tuple(cell for cell in free if cell != gap)
    return [*stages, Stage("the last two rows", rest, free)]


def _furthest(lines: list[int], line: int) -> int:
    return max(lines, key=lambda own: abs(own - line))


@cache
def _table(stage: Stage, size: int) -> Table:
    return exact_table(stage.homes, stage.free, size)
