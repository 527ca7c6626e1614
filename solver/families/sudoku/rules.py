"""Sudoku's rules: boxes or jigsaw regions, with or without cages and diagonals."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from gridglance.solver.model.constraints import Sum
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import Markings, short_name
from gridglance.solver.model.rules import KEPT_RULES, Group, Rules, boxes, lines

NAME = "sudoku"
SIZES = (4, 5, 6, 7, 8, 9, 10, 12, 16)
HEXADECIMAL = "0123456789ABCDEF"
BOXES = {
    4: ((2, 2),),
    6: ((2, 3), (3, 2)),
    8: ((2, 4), (4, 2)),
    9: ((3, 3),),
    10: ((2, 5), (5, 2)),
    12: ((3, 4), (4, 3), (2, 6), (6, 2)),
    16: ((4, 4), (2, 8), (8, 2)),
}
"""Size -> the rows and columns that a box may have, the usual shape first."""
SHARES = {"cages": (0.35, 0.15, 0.0), "diagonals": (0.45, 0.37, 0.3)}
"""The share of cells that a new easy, medium and hard puzzle has filled, where a marking is to do
some of the givens' work."""


def build(size: int, markings: Markings) -> Rules:
    """Regions take the place of boxes, so a board that has them has no box."""
    if markings.from_zero and size != len(HEXADECIMAL):
        raise GridglanceError("Only a 16x16 Sudoku is written from 0 to F.")
    if markings.regions:
        return _rules(size, replace(markings, box=None))
    if size not in BOXES:
        raise GridglanceError(f"No boxes fit a {size}x{size} Sudoku, so it needs jigsaw regions.")
    high, wide = markings.box or BOXES[size][0]
    if (high, wide) not in BOXES[size]:
        raise GridglanceError(f"Boxes of {high}x{wide} do not fit a {size}x{size} Sudoku.")
    return _rules(size, replace(markings, box=(high, wide)))


@lru_cache(KEPT_RULES)
def _rules(size: int, markings: Markings) -> Rules:
    groups = lines(size) + (boxes(*markings.box) if markings.box else _regions(size, markings))
    if markings.diagonals:
        down, up = range(0, size * size, size + 1), range(size - 1, size * size - 1, size - 1)
        groups += (Group("diagonal", 1, tuple(down)), Group("diagonal", 2, tuple(up)))
    return Rules(
        name=NAME,
        size=size,
        symbols=size,
        groups=groups,
        box=markings.box,
        nouns=tuple(HEXADECIMAL) if markings.from_zero else (),
        spellings=(
            dict.fromkeys(("digits", "letters"), HEXADECIMAL)
            if markings.from_zero
            else {"letters": f"{HEXADECIMAL[1:]}G"[:size]}
        ),
        given_shares=next(
            (SHARES[kind] for kind in SHARES if kind in markings.kinds), Rules.given_shares
        ),
        markings=markings,
        constraints=tuple(Sum(cage.cells, cage.total, size) for cage in markings.cages),
    )


def _regions(size: int, markings: Markings) -> tuple[Group, ...]:
    for cells in markings.region_cells:
        if len(cells) != size:
            raise GridglanceError(
                f"The region at {short_name(cells[0], size)} has {len(cells)} cells, "
                f"but each region of a {size}x{size} Sudoku has {size}."
            )
    return tuple(Group("region", n, cells) for n, cells in enumerate(markings.region_cells, 1))
