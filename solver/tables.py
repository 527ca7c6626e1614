"""Propagation for rules whose groups hold a symbol more than once.

Counting says little about such a group, so a candidate stays only while one of the group's legal
patterns uses it. A state is one integer with a field of bits for each group: one bit for each
candidate of each of its cells.
"""

from __future__ import annotations

from collections.abc import Iterable

from gridglance.solver.patterns import patterns_of
from gridglance.solver.rules import Group, Rules

MEMO_SIZE = 2048
"""Fields remembered for each group: enough for a long search, and under 5 MB in all for fruit."""


class Tables:
    """The tables of one set of rules. A candidate is the int `cell * symbols + symbol - 1`."""

    def __init__(self, rules: Rules) -> None:
        symbols = self._symbols = rules.symbols
        loose_pairs = [
            Group("pair", 0, (first, second))
            for first, second in rules.pairs
            if not any(second in group.cells for group in rules.groups_of[first])
        ]
        groups = [*rules.groups, *loose_pairs]
        self._width = symbols * max(len(group.cells) for group in groups)
        self._patterns = [patterns_of(rules, group) for group in groups]
        self._memos: list[dict[int, int]] = [{} for _ in groups]
        self._bits = [0] * (rules.cell_count * symbols)
        self._candidates = [
            [cell * symbols + symbol for cell in group.cells for symbol in range(symbols)]
            for group in groups
        ]
        self._shifts = [0] * rules.cell_count
        self._groups_of: list[list[int]] = [[] for _ in range(rules.cell_count)]
        for number, group in enumerate(groups):
            for index, candidate in enumerate(self._candidates[number]):
                self._bits[candidate] |= 1 << number * self._width + index
            for position, cell in enumerate(group.cells):
                self._shifts[cell] = number * self._width + position * symbols
                self._groups_of[cell].append(number)
        self.start = sum(self._bits)
        field = (1 << self._width) - 1
        self._outside = [self.start & ~(field << n * self._width) for n in range(len(groups))]
        self._after = [
            self.start - sum(self._bits[first : first + symbols]) + self._bits[first + symbol]
            for first in range(0, len(self._bits), symbols)
            for symbol in range(symbols)
        ]

    def place(self, state: int, candidates: Iterable[int]) -> int:
        for candidate in candidates:
            state &= self._after[candidate]
        return state

    def exclude(self, state: int, candidate: int) -> int:
        return state & ~self._bits[candidate]

    def propagate(self, state: int, changed: int, weights: list[int]) -> int:
        width, memos, outside = self._width, self._memos, self._outside
        whole_field = (1 << width) - 1
        while changed:
            group = (changed.bit_length() - 1) // width
            field = state >> group * width & whole_field
            mask = memos[group].get(field)
            if mask is None:
                mask = self._narrow(group, field)
            if not mask:
                weights[group] += 1
                return 0
            narrowed = state & mask
            changed = (changed | state ^ narrowed) & outside[group]
            state = narrowed
        return state

    def choose(self, state: int, weights: list[int]) -> int | None:
        all_symbols = (1 << self._symbols) - 1
        best, best_score = None, 0.0
        for cell, shift in enumerate(self._shifts):
            options = state >> shift & all_symbols
            if options & (options - 1):
                score = sum(map(weights.__getitem__, self._groups_of[cell])) / options.bit_count()
                if score > best_score:
                    best, best_score = cell * self._symbols + options.bit_length() - 1, score
        return best

    def new_weights(self) -> list[int]:
        return [1] * len(self._patterns)

    def solution(self, state: int) -> tuple[int, ...]:
        all_symbols = (1 << self._symbols) - 1
        return tuple((state >> shift & all_symbols).bit_length() for shift in self._shifts)

    def _narrow(self, group: int, field: int) -> int:
        """A mask that drops the candidates which no pattern uses, or 0 if no pattern fits."""
        patterns = self._patterns[group]
        fitting = patterns.fitting(field)
        mask = 0
        if fitting:
            mask = self.start
            for index, candidate in enumerate(self._candidates[group]):
                if field >> index & 1 and not fitting & patterns.using[index]:
                    mask ^= self._bits[candidate]
        memo = self._memos[group]
        if len(memo) >= MEMO_SIZE:
            memo.clear()
        memo[field] = mask
        return mask
