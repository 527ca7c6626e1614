"""Propagation for rules whose groups hold a symbol more than once.

Counting says little about such a group, so a candidate stays only while one of the group's legal
patterns uses it. A state is one integer with a field of bits for each group: one bit for each
candidate of each of its cells.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from gridglance.solver.model.constraints import Count
from gridglance.solver.model.rules import Group, Rules
from gridglance.solver.search.patterns import Patterns, patterns_of

FIRST_WEIGHT = 8
"""Dead ends that every cell starts with, so that the first real ones do not decide too much."""
REMEMBERED_FIELDS = 1 << 15
"""About 5 MB. A search meets the same few states of a group again and again."""

_unused = lru_cache(REMEMBERED_FIELDS)(Patterns.unused)


class Tables:
    """The tables of one set of rules. A candidate is the int `cell * symbols + symbol - 1`."""

    first_option = 1

    def __init__(self, rules: Rules, counts: Mapping[Group, Iterable[Count]]) -> None:
        """`counts` are the upper limits that each group's patterns are to keep."""
        symbols = self._symbols = rules.symbols
        loose_pairs = [
            Group("pair", 0, (first, second))
            for first, second in rules.pairs
            if not any(second in group.cells for group in rules.groups_of[first])
        ]
        self._groups = [*rules.groups, *loose_pairs]
        self._patterns = [
            patterns_of(rules, group, counts.get(group, ())) for group in self._groups
        ]
        width = self._width = symbols * max(len(group.cells) for group in self._groups)
        candidates = [
            [cell * symbols + symbol for cell in group.cells for symbol in range(symbols)]
            for group in self._groups
        ]
        bits = [0] * (rules.cell_count * symbols)
        for number, own in enumerate(candidates):
            for index, candidate in enumerate(own):
                bits[candidate] |= 1 << number * width + index
        start = self.start = sum(bits)
        self.shifts = [first.bit_length() - 1 for first in bits[::symbols]]
        self._without = [start ^ own for own in bits]
        self._without_nth = [[self._without[candidate] for candidate in own] for own in candidates]
        self._outside = [start & ~((1 << width) - 1 << n * width) for n in range(len(candidates))]
        self._before_field = [(1 << n * width) - 1 for n in range(len(candidates))]
        self._after = [
            start - sum(bits[first : first + symbols]) + bits[first + symbol]
            for first in range(0, len(bits), symbols)
            for symbol in range(symbols)
        ]

    def place(self, state: int, candidates: Iterable[int]) -> int:
        for candidate in candidates:
            state &= self._after[candidate]
        return state

    def exclude(self, state: int, candidate: int) -> int:
        return state & self._without[candidate]

    def without(self, state: int, cell: int, symbol: int) -> int:
        return state & self._without[cell * self._symbols + symbol - 1]

    def blame(self, cells: Iterable[int], weights: list[int]) -> None:
        for cell in cells:
            weights[cell] += 1

    def propagate(self, state: int, changed: int, weights: list[int]) -> int:
        width, patterns, outside = self._width, self._patterns, self._outside
        before_field = self._before_field
        whole_field = (1 << width) - 1
        group = 0
        while changed:
            # Going round the groups in turn lets changes gather, so each is looked at less often.
            group = ((changed & before_field[group] or changed).bit_length() - 1) // width
            unused = _unused(patterns[group], state >> group * width & whole_field)
            if unused:
                before, without = state, self._without_nth[group]
                for index in unused:
                    state &= without[index]
                changed |= before ^ state
            elif unused is None:
                self.blame(self._groups[group].cells, weights)
                return 0
            changed &= outside[group]
        return state

    def choose(self, state: int, weights: list[int]) -> int | None:
        one_cell = (1 << self._symbols) - 1
        best, best_score = None, 0.0
        for cell, shift in enumerate(self.shifts):
            options = state >> shift & one_cell
            if options & (options - 1):
                score = weights[cell] / options.bit_count()
                if score > best_score:
                    best, best_score = cell * self._symbols + options.bit_length() - 1, score
        return best

    def new_weights(self) -> list[int]:
        return [FIRST_WEIGHT] * len(self.shifts)

    def solution(self, state: int) -> tuple[int, ...]:
        one_cell = (1 << self._symbols) - 1
        return tuple((state >> shift & one_cell).bit_length() for shift in self.shifts)
