"""A way out of a board that has no solution."""

from __future__ import annotations

from dataclasses import dataclass

from gridglance.solver.model.board import Board


@dataclass(frozen=True)
class Repair:
    cells: frozenset[int]
    """The symbols to take back or, with `marking`, the cells of the marking at fault."""
    solution: tuple[int, ...] | None
    """The finished board that follows. None where it must not be revealed."""
    is_only_solution: bool = True
    """Whether the mended board has just this solution, as a real puzzle has."""
    marking: str | None = None
    """The field of Markings that is at fault, such as "cages". No symbol is then taken back."""
    is_mistyped: bool = False
    """It has several, but with the symbol of `solution` in the cell it would have just one."""
    mended: Board | None = None
    """The givens that are left, under the rules that are left."""
    moves: tuple[int, ...] | None = None
    """Where pieces move: those that take `mended` to `solution`."""

    def symbol_for(self, cell: int) -> int:
        """What one of `cells` must hold instead, where it cannot be left empty; otherwise 0."""
        return self.mended.cells[cell] if self.mended else 0
