"""A position of a puzzle, and the rules that it already breaks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import short_name
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.shapes import sides


class Notes(Mapping[int, frozenset[int]]):
    """Cell -> the symbols pencilled there, in reading order. It can be hashed."""

    def __init__(self, notes: Mapping[int, Iterable[int]]) -> None:
        tidy = ((int(cell), frozenset(map(int, notes[cell]))) for cell in sorted(notes))
        self._notes = {cell: symbols for cell, symbols in tidy if symbols}

    def __getitem__(self, cell: int) -> frozenset[int]:
        return self._notes[cell]

    def __iter__(self) -> Iterator[int]:
        return iter(self._notes)

    def __len__(self) -> int:
        return len(self._notes)

    def __hash__(self) -> int:
        return hash(tuple(self._notes.items()))

    def __repr__(self) -> str:
        return repr({cell: set(symbols) for cell, symbols in self._notes.items()})


NO_NOTES = Notes({})


@dataclass(frozen=True)
class Board:
    """Symbols row by row, 0 for empty. Those in `entered` are the player's; the rest are givens."""

    rules: Rules
    cells: tuple[int, ...]
    entered: frozenset[int] = frozenset()
    notes: Mapping[int, frozenset[int]] = NO_NOTES
    """The player's pencil notes. Those of filled cells are dropped."""
    crossed: frozenset[int] = frozenset()
    """The cells that the player marked as staying empty. Filled ones are dropped."""
    drawn: tuple[int, ...] = ()
    """The path that the player has drawn so far. One that ends on the 1 is turned round."""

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
        notes, crossed = NO_NOTES, frozenset[int]()
        if self.notes or self.crossed:
            if not all(0 <= cell < len(cells) for cell in (*self.notes, *self.crossed)):
                raise GridglanceError(f"A note or a cross lies outside the {puzzle}.")
            notes = Notes({cell: own for cell, own in self.notes.items() if not cells[cell]})
            crossed = frozenset(int(cell) for cell in self.crossed if not cells[cell])
            if not all(1 <= symbol <= rules.symbols for own in notes.values() for symbol in own):
                raise GridglanceError(f"The notes of the {puzzle} run from 1 to {rules.symbols}.")
            if crossed and not rules.leaves_blanks:
                raise GridglanceError(f"No cell of the {puzzle} stays empty, so none is crossed.")
        object.__setattr__(self, "notes", notes)
        object.__setattr__(self, "crossed", crossed)
        drawn = tuple(map(int, self.drawn))
        if fault := drawn and _path_fault(drawn, rules.size):
            raise GridglanceError(fault)
        is_backwards = bool(drawn) and cells[drawn[-1]] == 1 != cells[drawn[0]]
        object.__setattr__(self, "drawn", drawn[::-1] if is_backwards else drawn)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        size = self.rules.size
        return tuple(self.cells[start : start + size] for start in range(0, size * size, size))

    @property
    def givens(self) -> Board:
        """The board less the player's entries, notes, crosses and path."""
        if not (self.entered or self.notes or self.crossed or self.drawn):
            return self
        kept = (0 if cell in self.entered else symbol for cell, symbol in enumerate(self.cells))
        return Board(self.rules, tuple(kept))

    def with_symbol(self, cell: int, symbol: int, *, entered: bool = False) -> Board:
        """A copy with `symbol` in `cell`, as a given or as an entry. 0 empties the cell."""
        cells = (*self.cells[:cell], symbol, *self.cells[cell + 1 :])
        entries = self.entered | {cell} if entered and symbol else self.entered - {cell}
        return Board(self.rules, cells, entries, self.notes, self.crossed - {cell}, self.drawn)

    def notes_at(self, cell: int) -> frozenset[int]:
        return self.notes.get(cell, frozenset())

    def with_notes(self, cell: int, symbols: Iterable[int]) -> Board:
        """A copy with just these notes in `cell`."""
        return replace(self, notes={**self.notes, cell: frozenset(symbols)})

    def with_cross(self, cell: int, crossed: bool = True) -> Board:
        return replace(self, crossed=self.crossed | {cell} if crossed else self.crossed - {cell})


def _path_fault(path: tuple[int, ...], size: int) -> str | None:
    if not all(0 <= cell < size * size for cell in path):
        return f"The drawn path leaves the {size}x{size} board."
    if len(set(path)) < len(path):
        twice = next(cell for cell in path if path.count(cell) > 1)
        return f"The drawn path goes through {short_name(twice, size)} twice."
    for cell, after in pairwise(path):
        if after not in sides(size)[cell]:
            names = f"{short_name(cell, size)} to {short_name(after, size)}"
            return f"The drawn path jumps from {names}, which are not neighbours."
    return None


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
    for constraint in board.rules.constraints:
        clashes.update(constraint.breakers(cells))
    return frozenset(clashes)
