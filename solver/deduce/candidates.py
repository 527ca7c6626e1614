"""A position as a player reasons about it: candidates, and the step that ruled out each one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass

from gridglance.solver.model.board import Board
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import Wording

Candidate = tuple[int, int]
"""A cell and a symbol."""


@dataclass(frozen=True, eq=False)
class Step(ABC):
    """One deduction."""

    premises: Sequence[Candidate]
    """Candidates that it takes to be settled: placed, or ruled out."""

    @property
    @abstractmethod
    def effort(self) -> float:
        """How hard it is to spot and follow, where a hidden single is 1."""

    @property
    @abstractmethod
    def technique(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Placement(Step):
    """A deduction that fills a cell. `group` is where a player should look for it."""

    group: Group
    cell: int
    symbol: int

    @abstractmethod
    def explain(self, position: Position, words: Wording) -> str:
        """Sentences that end in the cell and its symbol."""

    @abstractmethod
    def outline(self, words: Wording) -> str:
        """The same reasoning, naming no symbol."""


@dataclass(frozen=True, eq=False)
class Elimination(Step):
    """A deduction that rules candidates out, because of what `cells` can hold."""

    cells: Sequence[int]
    removes: Sequence[Candidate]

    @abstractmethod
    def explain(self, words: Wording, needed: Sequence[Candidate]) -> str:
        """Sentences that end in the `needed` ones of the candidates that it removes."""

    @abstractmethod
    def outline(self, words: Wording) -> str:
        """The same reasoning, naming no symbol."""


class Position:
    """The candidates that the filled cells leave, less those that steps have ruled out.

    A set of cells is an integer with a bit for each, and lists are indexed by symbol.
    """

    def __init__(self, board: Board) -> None:
        rules = self.rules = board.rules
        self.symbols = range(1, rules.symbols + 1)
        self.masks = {group: cell_set(group.cells) for group in rules.groups}
        self.cells = [0] * rules.cell_count
        self.empty = (1 << rules.cell_count) - 1
        self.places = [0, *(self.empty for _ in self.symbols)]
        self.holders = [0] * len(self.places)
        self.causes: dict[Candidate, tuple[Step, ...]] = {}
        """The steps that settled a candidate. What the board itself shows has no entry."""
        for cell, symbol in enumerate(board.cells):
            if symbol:
                self._fill(cell, symbol)

    def copy(self) -> Position:
        twin = copy(self)
        twin.cells, twin.places, twin.holders = self.cells[:], self.places[:], self.holders[:]
        twin.causes = dict(self.causes)
        return twin

    def allows(self, cell: int, symbol: int) -> bool:
        return bool(self.places[symbol] >> cell & 1)

    def options(self, cell: int) -> list[int]:
        return [symbol for symbol in self.symbols if self.places[symbol] >> cell & 1]

    def empty_cells(self, group: Group) -> list[int]:
        return [cell for cell in group.cells if not self.cells[cell]]

    def wants(self) -> Iterator[tuple[Group, int, int, int]]:
        """Each group, a symbol that it lacks, how many it lacks, and the cells that can take it."""
        for group, mask in self.masks.items():
            for symbol in self.symbols:
                if lacking := group.copies - (self.holders[symbol] & mask).bit_count():
                    yield group, symbol, lacking, self.places[symbol] & mask

    def cells_by_option_count(self) -> tuple[int, int]:
        """The empty cells that have no candidate, and those that have exactly one."""
        once = twice = 0
        for places in self.places:
            twice |= once & places
            once |= places
        return self.empty & ~once, once & ~twice

    def settled(self, cells: Iterable[int], symbols: Sequence[int]) -> list[Candidate]:
        return [
            (cell, symbol) for cell in cells for symbol in symbols if not self.allows(cell, symbol)
        ]

    def open(self, cells: Iterable[int], symbols: Sequence[int]) -> list[Candidate]:
        return [(cell, symbol) for cell in cells for symbol in symbols if self.allows(cell, symbol)]

    def obstacles(self, cell: int, symbol: int) -> Iterator[tuple[Group | None, list[int]]]:
        """Each full group (None: a neighbour) that bars a candidate, with the cells that do."""
        for group in self.rules.groups_of[cell]:
            holders = members(self.holders[symbol] & self.masks[group])
            if len(holders) >= group.copies:
                yield group, holders
        for other in self.rules.neighbours[cell]:
            if self.cells[other] == symbol:
                yield None, [other]

    def eliminate(self, step: Elimination) -> None:
        for cell, symbol in step.removes:
            if self.allows(cell, symbol):
                self.places[symbol] ^= 1 << cell
                self.causes[cell, symbol] = (step,)

    def place(self, step: Placement) -> None:
        cell, symbol = step.cell, step.symbol
        for option in self.options(cell):
            self.causes[cell, option] = (step,)
        before = self.places[symbol]
        self._fill(cell, symbol)
        for other in members(before & ~self.places[symbol] & self.empty):
            holders = min((cells for _, cells in self.obstacles(other, symbol)), key=len)
            self.causes[other, symbol] = tuple(
                cause for holder in holders for cause in self.causes.get((holder, symbol), ())
            )

    def proof(self, premises: Iterable[Candidate]) -> dict[Step, list[Candidate]]:
        """The steps behind `premises`, each after those it needs, with what is needed of it."""
        steps: dict[Step, list[Candidate]] = {}

        def add(candidates: Iterable[Candidate]) -> None:
            for candidate in candidates:
                for step in self.causes.get(candidate, ()):
                    if step not in steps:
                        add(step.premises)
                        steps[step] = []
                    if candidate not in steps[step]:
                        steps[step].append(candidate)

        add(premises)
        return steps

    def _fill(self, cell: int, symbol: int) -> None:
        self.cells[cell] = symbol
        self.empty &= ~(1 << cell)
        self.holders[symbol] |= 1 << cell
        self.places = [places & self.empty for places in self.places]
        self.places[symbol] &= ~cell_set(self.rules.neighbours[cell])
        for group in self.rules.groups_of[cell]:
            if (self.holders[symbol] & self.masks[group]).bit_count() >= group.copies:
                self.places[symbol] &= ~self.masks[group]


def cell_set(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def members(bits: int) -> list[int]:
    """The numbers of the set bits, from the lowest."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found


def ruled_out(words: Wording, candidates: Sequence[Candidate]) -> str:
    """Such as "r1c2 and r1c3 cannot be 4, and r1c5 cannot be 4 or 7"."""
    cells_by_symbols: dict[tuple[int, ...], list[int]] = {}
    for cell in sorted({cell for cell, _ in candidates}):
        symbols = tuple(sorted(symbol for other, symbol in candidates if other == cell))
        cells_by_symbols.setdefault(symbols, []).append(cell)
    return ", and ".join(
        f"{words.cells(cells)} cannot be {words.any_of(symbols)}"
        for symbols, cells in cells_by_symbols.items()
    )
