"""Propagation for rules whose groups hold each symbol once.

Such rules are a list of demands, each met by exactly one candidate: a cell needs a symbol, a
group needs a place for a symbol. A state is one integer with a field of bits for each demand:
one bit for each candidate that could meet it, and above them a flag that is set until it is met.
A few additions then test every demand at once, with no loop in Python.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import or_

from gridglance.solver.model.rules import Rules

FIRST_WEIGHT = 4
"""Failures that every demand starts with, so that the first real ones do not decide too much."""


class Cover:
    """The tables of one set of rules. A candidate is the int `cell * symbols + symbol - 1`."""

    first_option = 1

    def __init__(self, rules: Rules) -> None:
        symbols = self._symbols = rules.symbols
        self._rules = rules
        self._width = symbols + 1
        self.shifts = list(range(0, rules.cell_count * self._width, self._width))
        demands = [
            [cell * symbols + symbol for symbol in range(symbols)]
            for cell in range(rules.cell_count)
        ] + [
            [cell * symbols + symbol for cell in group.cells]
            for group in rules.groups
            for symbol in range(symbols)
        ]
        self._candidate_at = [candidate for demand in demands for candidate in (*demand, -1)]
        self._positions: list[list[int]] = [[] for _ in range(rules.cell_count * symbols)]
        for position, candidate in enumerate(self._candidate_at):
            if candidate >= 0:
                self._positions[candidate].append(position)
        self.start = (1 << len(self._candidate_at)) - 1
        self._ones = self.start // ((1 << self._width) - 1)
        self._flags = self._ones << symbols
        self._fields = self._flags - self._ones
        # Filled on first use: all of them would cost a 16x16 board more than solving it.
        self._bits = [0] * len(self._positions)
        self._after = [0] * len(self._positions)

    def place(self, state: int, candidates: Iterable[int]) -> int:
        for candidate in candidates:
            if not state >> self._positions[candidate][0] & 1:
                return 0
            state &= self._after[candidate] or self._mask_after(candidate)
        return state

    def exclude(self, state: int, candidate: int) -> int:
        return state & ~self._bits_of(candidate)

    def without(self, state: int, cell: int, symbol: int) -> int:
        return self.exclude(state, cell * self._symbols + symbol - 1)

    def blame(self, cells: Iterable[int], weights: list[int]) -> None:
        _blame(sum(1 << self.shifts[cell] + self._symbols for cell in cells), weights)

    def propagate(self, state: int, changed: int, weights: list[int]) -> int:
        ones, flags, fields = self._ones, self._flags, self._fields
        after, candidate_at, symbols = self._after, self._candidate_at, self._symbols
        while True:
            unmet = state & flags
            # An empty field borrows from its flag; any other only loses its lowest bit.
            less_one = (state | flags) - ones
            if unmet & less_one != unmet:
                _blame(unmet & ~less_one, weights)
                return 0
            with_choice = ((state & less_one & fields) + fields) & unmet
            forced = unmet ^ with_choice
            if not forced:
                return state
            # A flag less its field's lowest bit is the whole field.
            singles = state & (forced - (forced >> symbols))
            while singles:
                candidate = candidate_at[singles.bit_length() - 1]
                mask = after[candidate] or self._mask_after(candidate)
                state &= mask
                singles &= mask ^ self._bits_of(candidate)

    def choose(self, state: int, weights: list[int]) -> int | None:
        """A candidate of the demand with the most failures for each candidate that it has."""
        ones, flags, fields = self._ones, self._flags, self._fields
        unranked = state & flags
        if not unranked:
            return None
        ceiling = FIRST_WEIGHT + (1 << len(weights)) - 1
        best, best_score = 0, 0.0
        # Strip one candidate from every field at a time, and see which fields run out.
        rest = state & fields
        rest &= (rest | flags) - ones
        count = 2
        while unranked and ceiling / count > best_score:
            rest &= (rest | flags) - ones
            if run_out := unranked & ~(rest + fields):
                unranked ^= run_out
                heaviest, failures = _most_blamed(run_out, weights)
                if (score := (FIRST_WEIGHT + failures) / count) > best_score:
                    best, best_score = heaviest, score
            count += 1
        below_flag = state & ((1 << best.bit_length() - 1) - 1)
        return self._candidate_at[below_flag.bit_length() - 1]

    def new_weights(self) -> list[int]:
        return []

    def solution(self, state: int) -> tuple[int, ...]:
        field = (1 << self._symbols) - 1
        end = self._rules.cell_count * self._width
        state &= (1 << end) - 1
        return tuple((state >> shift & field).bit_length() for shift in self.shifts)

    def _bits_of(self, candidate: int) -> int:
        if not self._bits[candidate]:
            self._bits[candidate] = sum(1 << position for position in self._positions[candidate])
        return self._bits[candidate]

    def _mask_after(self, candidate: int) -> int:
        """What is left of a state once `candidate` is placed."""
        symbols, width = self._symbols, self._width
        cell, symbol = divmod(candidate, symbols)
        rivals = {other * symbols + symbol for other in self._rules.neighbours[cell]}
        met = 0
        for position in self._positions[candidate]:
            first = position - position % width
            rivals.update(self._candidate_at[first : first + symbols])
            met |= 1 << first + symbols
        rivals.remove(candidate)
        self._after[candidate] = self.start ^ reduce(or_, map(self._bits_of, rivals), met)
        return self._after[candidate]


def _blame(failed: int, weights: list[int]) -> None:
    """Add one to the count of each failed demand; `weights[n]` holds bit n of every count."""
    for n, plane in enumerate(weights):
        weights[n] = plane ^ failed
        failed &= plane
        if not failed:
            return
    weights.append(failed)


def _most_blamed(demands: int, weights: list[int]) -> tuple[int, int]:
    """Those of `demands` with the highest count, and that count."""
    count = 0
    for plane in reversed(weights):
        count += count
        if demands & plane:
            demands &= plane
            count += 1
    return demands, count
