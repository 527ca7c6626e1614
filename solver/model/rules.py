"""Rules as data.

cell       a square of the board: the int `row * size + column`, from 0
symbol     what a cell holds: an int from 1, with 0 for empty
group      a row, column or box, which holds every symbol the same number of times
pair       two cells that never hold the same symbol
markings   what a board shows besides symbols: boxes, regions, cages, diagonals, signs
constraint any other rule: a sum, a count, or two cells that are alike
given      a symbol that is part of the puzzle
entry      a symbol that the player put in
note       a symbol that the player pencilled into an empty cell
cross      the player's mark for a cell that stays empty
candidate  a symbol that a cell may still take
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

from gridglance.solver.model.constraints import Constraint
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import UNMARKED, Markings


class Group(NamedTuple):
    """Cells that hold each symbol exactly `copies` times. `kind` and `number` name it: "row 3"."""

    kind: str
    number: int
    cells: tuple[int, ...]
    copies: int = 1

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}"


@dataclass(frozen=True)
class Rules:
    """One kind of puzzle at one size."""

    name: str
    size: int
    symbols: int
    """How many different symbols there are."""
    groups: tuple[Group, ...] = field(repr=False, hash=False)
    pairs: tuple[tuple[int, int], ...] = field(default=(), repr=False, hash=False)
    box: tuple[int, int] | None = None
    """A box's rows and columns."""
    nouns: tuple[str, ...] = field(default=(), repr=False)
    """What sentences call symbol 1, 2, ...; without them, its number."""
    category: str = field(default="number", repr=False)
    """What sentences call any one symbol."""
    spellings: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    """Printed form -> one character for each symbol. Numbers need no entry."""
    given_shares: tuple[float, float, float] = field(default=(6 / 9, 5 / 9, 4 / 9), repr=False)
    """The share of cells that a new easy, medium and hard puzzle has filled."""
    markings: Markings = field(default=UNMARKED, repr=False)
    """What the family made these rules from."""
    constraints: tuple[Constraint, ...] = field(default=(), repr=False, hash=False)
    leaves_blanks: bool = field(default=False, repr=False)
    """A finished board has empty cells. Its constraints say how many, and it has no groups."""
    pairing: str = field(default="next to it", repr=False)
    """How sentences place the other cell of a pair."""
    other_names: Mapping[str, int] = field(default_factory=dict, repr=False, hash=False)
    """Further words and signs that may be typed for a symbol."""

    def __post_init__(self) -> None:
        for group in self.groups:
            needed = self.symbols * group.copies
            if not len(group.cells) == len(set(group.cells)) == needed:
                raise GridglanceError(
                    f"{group.name.capitalize()} has {len(set(group.cells))} cells, "
                    f"but needs {needed}."
                )
        parts = [*self.pairs, *(group.cells for group in self.groups)]
        parts += [constraint.cells for constraint in self.constraints]
        if not all(0 <= min(cells) <= max(cells) < self.cell_count for cells in parts):
            raise GridglanceError(f"A rule names a cell outside the {self.size}x{self.size} board.")

    def __getstate__(self) -> dict[str, object]:
        # Not the cached tables, which are larger than the rules and quick to make again.
        return {own.name: getattr(self, own.name) for own in fields(self)}

    @property
    def cell_count(self) -> int:
        return self.size * self.size

    @cached_property
    def groups_of(self) -> tuple[tuple[Group, ...], ...]:
        """For each cell, the groups that it lies in."""
        found: list[list[Group]] = [[] for _ in range(self.cell_count)]
        for group in self.groups:
            for cell in group.cells:
                found[cell].append(group)
        return tuple(map(tuple, found))

    @cached_property
    def constraints_of(self) -> tuple[tuple[Constraint, ...], ...]:
        """For each cell, the constraints that it lies in."""
        found: list[list[Constraint]] = [[] for _ in range(self.cell_count)]
        for constraint in self.constraints:
            for cell in constraint.cells:
                found[cell].append(constraint)
        return tuple(map(tuple, found))

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the cells that it is paired with."""
        found: list[list[int]] = [[] for _ in range(self.cell_count)]
        for first, second in self.pairs:
            found[first].append(second)
            found[second].append(first)
        return tuple(tuple(sorted(cells)) for cells in found)


KEPT_RULES = 32
"""Sets of rules whose tables each cache keeps. Every marked board has rules of its own."""


def lines(size: int, copies: int = 1) -> tuple[Group, ...]:
    """Every row, then every column."""
    cells = tuple(range(size * size))
    rows = (Group("row", n + 1, cells[n * size : (n + 1) * size], copies) for n in range(size))
    columns = (Group("column", n + 1, cells[n::size], copies) for n in range(size))
    return (*rows, *columns)


def boxes(high: int, wide: int) -> tuple[Group, ...]:
    """The boxes of a board of `high * wide` cells a side, in reading order."""
    size = high * wide
    shape = [row * size + column for row in range(high) for column in range(wide)]
    corners = [top * size + left for top in range(0, size, high) for left in range(0, size, wide)]
    return tuple(
        Group("box", number, tuple(corner + offset for offset in shape))
        for number, corner in enumerate(corners, 1)
    )


def side_by_side(size: int) -> tuple[tuple[int, int], ...]:
    """Every two cells that share an edge."""
    across = ((cell, cell + 1) for cell in range(size * size) if (cell + 1) % size)
    down = ((cell, cell + size) for cell in range(size * (size - 1)))
    return (*across, *down)
