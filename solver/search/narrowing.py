"""Propagation for rules that have constraints: it runs them in turn with the groups' own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from gridglance.solver.model.constraints import Options
from gridglance.solver.search.propagator import Propagator


class Base(Propagator, Protocol):
    """A propagator whose state shows each cell's options."""

    shifts: list[int]
    """For each cell, the bit of the state where its options start."""
    first_option: int
    """The symbol that the first of those bits stands for: 1, or 0 where a cell may stay empty."""

    def blame(self, cells: Iterable[int], weights: list[int]) -> None:
        """Record that a rule over `cells` failed."""


class Narrower(Protocol):
    """As much of a constraint as the search needs."""

    @property
    def cells(self) -> tuple[int, ...]: ...

    def narrow(self, options: Options) -> Options | None: ...


class Narrowing:
    """`base` keeps the state and makes the choices. A set of constraints has a bit for each."""

    def __init__(self, base: Base, symbols: int, constraints: Sequence[Narrower]) -> None:
        self._base = base
        self.start = base.start
        self._constraints = constraints
        self._one_cell = (1 << symbols + 1 - base.first_option) - 1
        self._shifts = [[base.shifts[cell] for cell in rule.cells] for rule in constraints]
        self._all_cells = sum(self._one_cell << shift for shift in base.shifts)
        watching = [0] * len(base.shifts)
        for number, constraint in enumerate(constraints):
            for cell in constraint.cells:
                watching[cell] |= 1 << number
        # For each bit of a cell: the constraints on that cell, and the bits that lie below it.
        self._watchers = {
            shift + offset: (watchers, (1 << shift) - 1)
            for shift, watchers in zip(base.shifts, watching, strict=True)
            for offset in range(self._one_cell.bit_length())
        }

    def place(self, state: int, candidates: Iterable[int]) -> int:
        return self._base.place(state, candidates)

    def exclude(self, state: int, candidate: int) -> int:
        return self._base.exclude(state, candidate)

    def without(self, state: int, cell: int, symbol: int) -> int:
        return self._base.without(state, cell, symbol)

    def propagate(self, state: int, changed: int, weights: list[int]) -> int:
        base, one_cell, first = self._base, self._one_cell, self._base.first_option
        pending = 0
        while state := base.propagate(before := state, changed, weights):
            pending |= self._watching(changed | before ^ state)
            changed = 0
            # The groups are cheaper, so they go again after each constraint that finds anything.
            while pending and not changed:
                number = (pending & -pending).bit_length() - 1
                pending &= pending - 1
                constraint = self._constraints[number]
                options = tuple([(state >> at & one_cell) << first for at in self._shifts[number]])
                narrowed = constraint.narrow(options)
                if narrowed is None:
                    base.blame(constraint.cells, weights)
                    return 0
                if narrowed != options:
                    changed = state
                    state = self._narrowed(state, constraint.cells, options, narrowed)
                    changed ^= state
            if not changed:
                break
        return state

    def choose(self, state: int, weights: list[int]) -> int | None:
        return self._base.choose(state, weights)

    def new_weights(self) -> list[int]:
        return self._base.new_weights()

    def solution(self, state: int) -> tuple[int, ...]:
        return self._base.solution(state)

    def _watching(self, changed: int) -> int:
        """The constraints on the cells that lost an option."""
        changed &= self._all_cells
        found = 0
        while changed:
            watchers, below = self._watchers[changed.bit_length() - 1]
            found |= watchers
            changed &= below
        return found

    def _narrowed(
        self, state: int, cells: Sequence[int], options: Sequence[int], kept: Sequence[int]
    ) -> int:
        for cell, before, after in zip(cells, options, kept, strict=True):
            lost = before ^ after
            while lost:
                symbol = lost.bit_length() - 1
                state = self._base.without(state, cell, symbol)
                lost ^= 1 << symbol
        return state
