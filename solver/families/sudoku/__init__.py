"""Sudoku, with killer, jigsaw and diagonal as its markings."""

from __future__ import annotations

from gridglance.solver.families.sudoku.rules import BOXES, NAME, SIZES, build
from gridglance.solver.filling import Filling
from gridglance.solver.model.family import ALL_LEVELS, Family, Variant
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules

FAMILY = Family(
    name=NAME,
    title="Sudoku",
    how_to_play="Each row, column and box holds each number once.",
    sizes=SIZES,
    build=build,
    play=Filling(f"{__name__}.techniques", f"{__name__}.inventing"),
    levels=ALL_LEVELS,
    default_size=9,
    noun="Sudoku",
    takes=("box", "regions", "cages", "diagonals", "from_zero"),
    variants=(
        Variant("killer", "cages", "A cage's numbers differ, and add up to its sum.", (4, 6, 8, 9)),
        Variant("jigsaw", "regions", "The outlined regions are its boxes.", (5, 6, 7, 8, 9)),
        Variant("diagonal", "diagonals", "Both long diagonals hold each number once.", (6, 8, 9)),
    ),
    boxes=BOXES,
    typed_sizes=tuple(BOXES),
    new_sizes=tuple(BOXES),
    expert_from=6,
)


def sudoku_rules(size: int = 9, box: tuple[int, int] | None = None) -> Rules:
    """Classic Sudoku, with the usual boxes or `box` (rows, columns)."""
    return FAMILY.rules(size, Markings(box=box))
