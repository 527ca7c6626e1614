"""The puzzles that Gridglance knows."""

from __future__ import annotations

from functools import cache

from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.rules import Rules, boxes, lines, side_by_side

SUDOKU_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
"""Size -> the usual rows and columns of a box."""

FRUIT = Rules(
    name="fruit",
    size=8,
    symbols=4,
    groups=lines(8, copies=2),
    pairs=side_by_side(8),
    nouns=("apple", "grape", "banana", "melon"),
    category="fruit",
    spellings={"letters": "AGBM", "emoji": "🍎🍇🍌🍈", "korean": "사포바메"},
    given_shares=(28 / 64, 23 / 64, 18 / 64),
)
"""Each row and column holds each fruit twice, and like fruits never share an edge."""


def sudoku_rules(size: int = 9, box: tuple[int, int] | None = None) -> Rules:
    """Sudoku of 4, 6, 9, 12 or 16 cells a side, with the usual boxes or `box` (rows, columns)."""
    if size not in SUDOKU_BOXES:
        raise GridglanceError(f"A Sudoku has 4, 6, 9, 12 or 16 cells a side, not {size}.")
    high, wide = box or SUDOKU_BOXES[size]
    if high * wide != size or min(high, wide) < 2:
        raise GridglanceError(f"Boxes of {high}x{wide} do not fit a {size}x{size} Sudoku.")
    return _sudoku_rules(high, wide)


@cache
def _sudoku_rules(high: int, wide: int) -> Rules:
    size = high * wide
    return Rules(
        name="sudoku",
        size=size,
        symbols=size,
        groups=lines(size) + boxes(high, wide),
        box=(high, wide),
        spellings={"letters": "123456789ABCDEFG"[:size]},
    )


PUZZLES = {rules.size: rules for rules in (FRUIT, *map(sudoku_rules, SUDOKU_BOXES))}
"""Size -> the puzzle that a typed board of that size is taken for."""
PUZZLES_BY_NAME = {rules.name: rules for rules in PUZZLES.values()} | {"sudoku": sudoku_rules(9)}
