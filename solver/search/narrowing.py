"""Propagation for rules that have constraints: it runs them in turn with the groups' own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from gridglance.solver.model.constraints import Options
from gridglance.solver.search.propagator import Propagator

REMEMBERED_BITS = 1 << 25
"""Of outcomes, for one set of rules. A search meets the same few states of a constraint often."""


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

    def claims(self, options: Options) -> Iterable[tuple[tuple[int, ...], int]]: ...


class Narrowing:
    """`base` keeps the state and makes the choices. A set of constraints has a bit for each."""

    def __init__(self, base: Base, symbols: int, constraints: Sequence[Narrower]) -> None:
        self._base = base
        self.start = base.start
        self._constraints = constraints
        self._one_cell = (1 << symbols + 1 - base.first_option) - 1
        self._shifts = [[base.shifts[cell] for cell in rule.cells] for rule in constraints]
        self._fields = [sum(self._one_cell << at for at in shifts) for shifts in self._shifts]
        self._is_large = [len(rule.cells) > 2 for rule in constraints]
        self._outcomes: list[dict[int, int]] = [{} for _ in constraints]
        """For each constraint: the bits of its cells -> what it leaves of any such state."""
        self._remembered = 0
        self._without: dict[tuple[tuple[int, ...], int], int] = {}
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
        base, fields, outcomes = self._base, self._fields, self._outcomes
        pending = 0
        while state := base.propagate(before := state, changed, weights):
            pending |= self._watching(changed | before ^ state)
            before = state
            while pending:
                number = (pending & -pending).bit_length() - 1
                pending &= pending - 1
                kept = outcomes[number].get(state & fields[number])
                if kept is None:
                    kept = self._outcome(number, state & fields[number])
                if not kept:
                    base.blame(self._constraints[number].cells, weights)
                    return 0
                state &= kept
                # The groups are cheaper than a large constraint, so they go again after one.
                if self._is_large[number] and state != before:
                    break
            if not (changed := before ^ state):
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

    def _outcome(self, number: int, bits: int) -> int:
        """The bits that a constraint leaves when its cells have `bits`; 0 if it cannot be kept."""
        rule, one_cell, first = self._constraints[number], self._one_cell, self._base.first_option
        options = tuple([(bits >> at & one_cell) << first for at in self._shifts[number]])
        narrowed = rule.narrow(options)
        kept = -1 if narrowed else 0
        if narrowed and narrowed != options:
            for cell, before, after in zip(rule.cells, options, narrowed, strict=True):
                if before != after:
                    kept &= self._without.get(((cell,), before ^ after)) or self._less(
                        (cell,), before ^ after
                    )
        for cells, lost in rule.claims(narrowed) if narrowed else ():
            kept &= self._without.get((cells, lost)) or self._less(cells, lost)
        self._remembered += 3 * self.start.bit_length()
        if self._remembered > REMEMBERED_BITS:
            self._remembered = 0
            self._without.clear()
            for remembered in self._outcomes:
                remembered.clear()
        self._outcomes[number][bits] = kept
        if kept:
            # What it leaves, it would leave again.
            self._outcomes[number][bits & kept] = kept
        return kept

    def _less(self, cells: tuple[int, ...], lost: int) -> int:
        kept = self.start
        for symbol in range(lost.bit_length()):
            for cell in cells if lost >> symbol & 1 else ():
                kept = self._base.without(kept, cell, symbol)
        self._without[cells, lost] = kept
        return kept
