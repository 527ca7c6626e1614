"""Propagation for rules that leave cells empty. It keeps their pairs; narrowing does the rest.

A state is one integer with a field of bits for each cell: one for staying empty, then one for each
symbol.
"""

from __future__ import annotations

from collections.abc import Iterable

from gridglance.solver.model.constraints import Count
from gridglance.solver.model.rules import Rules

FIRST_WEIGHT = 4
"""Dead ends that every cell starts with, so that the first real ones do not decide too much."""


class Blanks:
    """The tables of one set of rules. A candidate is the int `cell * symbols + symbol - 1`."""

    first_option = 0

    def __init__(self, rules: Rules) -> None:
        self._symbols = rules.symbols
        width = self._width = rules.symbols + 1
        self._one_cell = (1 << width) - 1
        self.shifts = list(range(0, rules.cell_count * width, width))
        self.start = (1 << rules.cell_count * width) - 1
        self._blanks = self.start // self._one_cell
        self._paired = [sum(1 << self.shifts[cell] for cell in own) for own in rules.neighbours]
        self._demands = [
            sum(1 << self.shifts[cell] + rule.symbol for cell in rule.cells)
            for rule in rules.constraints
            if isinstance(rule, Count) and rule.least
        ]

    def place(self, state: int, candidates: Iterable[int]) -> int:
        for candidate in candidates:
            cell, symbol = divmod(candidate, self._symbols)
            state &= ~((self._one_cell ^ 2 << symbol) << self.shifts[cell])
        return state

    def exclude(self, state: int, candidate: int) -> int:
        cell, symbol = divmod(candidate, self._symbols)
        return self.without(state, cell, symbol + 1)

    def without(self, state: int, cell: int, symbol: int) -> int:
        return state & ~(1 << self.shifts[cell] + symbol)

    def propagate(self, state: int, changed: int, weights: list[int]) -> int:
        while changed:
            cell = (changed.bit_length() - 1) // self._width
            shift = self.shifts[cell]
            changed &= (1 << shift) - 1
            options = state >> shift & self._one_cell
            if not options:
                weights[cell] += 1
                return 0
            if options > 1 and not options & options - 1:
                lost = state & self._paired[cell] * options
                state ^= lost
                changed |= lost
        return state

    def choose(self, state: int, weights: list[int]) -> int | None:
        """A place for the symbol that has the fewest left, for each failure there."""
        undecided = sum(
            self._one_cell << shift
            for shift in self.shifts
            if (state >> shift & self._one_cell).bit_count() > 1
        )
        candidates = state & undecided & ~self._blanks
        if not candidates:
            return None
        demands = [places for demand in self._demands if (places := demand & candidates)]
        places = min(
            demands or [candidates],
            key=lambda own: own.bit_count() / weights[(own.bit_length() - 1) // self._width],
        )
        cell, symbol = divmod(places.bit_length() - 1, self._width)
        return cell * self._symbols + symbol - 1

    def blame(self, cells: Iterable[int], weights: list[int]) -> None:
        for cell in cells:
            weights[cell] += 1

    def new_weights(self) -> list[int]:
        return [FIRST_WEIGHT] * len(self.shifts)

    def solution(self, state: int) -> tuple[int, ...]:
        return tuple((state >> shift & self._one_cell).bit_length() - 1 for shift in self.shifts)
