"""A position of a puzzle, and the rules that it already breaks."""

from __future__ import annotations

from dataclasses import dataclass

from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.rules import Rules


@dataclass(frozen=True)
class Board:
    """Symbols row by row, 0 for empty. Those in `entered` are the player's; the rest are givens."""

    rules: Rules
    cells: tuple[int, ...]
    entered: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        rules = self.rules
        # Lists and NumPy integers would break hashing and overflow the search's bit shifts.
        cells = tuple(map(int, self.cells))
        entered = frozenset(map(int, self.entered))
        object.__setattr__(self, "cells", cells)
        object.__setattr__(self, "entered", entered)
        puzzle = f"{rules.size}x{rules.size} {rules.name} board"
        if len(cells) != rules.cell_count:
            raise GridglanceError(f"The {puzzle} needs {rules.cell_count} cells, not {len(cells)}.")
        if min(cells) < 0 or max(cells) > rules.symbols:
            raise GridglanceError(f"The symbols of the {puzzle} run from 1 to {rules.symbols}.")
        if not all(0 <= cell < len(cells) and cells[cell] for cell in entered):
            raise GridglanceError("Only a filled cell of the board can be the player's entry.")

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        size = self.rules.size
        return tuple(self.cells[start : start + size] for start in range(0, size * size, size))

    @property
    def givens(self) -> Board:
        """The board less the player's entries."""
        if not self.entered:
            return self
        kept = (0 if cell in self.entered else symbol for cell, symbol in enumerate(self.cells))
        return Board(self.rules, tuple(kept))

    def with_symbol(self, cell: int, symbol: int, *, entered: bool = False) -> Board:
        """A copy with `symbol` in `cell`, as a given or as an entry. 0 empties the cell."""
        cells = (*self.cells[:cell], symbol, *self.cells[cell + 1 :])
        entries = self.entered | {cell} if entered and symbol else self.entered - {cell}
        return Board(self.rules, cells, entries)


def find_clashes(board: Board) -> frozenset[int]:
    """The filled cells, givens and entries alike, that break a rule as they stand."""
    cells = board.cells
    clashes: set[int] = set()
    for group in board.rules.groups:
        held = [cells[cell] for cell in group.cells]
        for symbol in set(held) - {0}:
            if held.count(symbol) > group.copies:
                clashes.update(cell for cell in group.cells if cells[cell] == symbol)
    for first, second in board.rules.pairs:
        if cells[first] and cells[first] == cells[second]:
            clashes.update((first, second))
    return frozenset(clashes)
