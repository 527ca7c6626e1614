"""The legal ways to fill a group."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from gridglance.solver.model.constraints import Count
from gridglance.solver.model.rules import KEPT_RULES, Group, Rules

Limit = tuple[tuple[int, ...], int, int]
"""Some positions in order, a symbol counted from 0, and how many of them may hold it."""


class Patterns:
    """Every filling of some cells that keeps the counts, and the pairs and limits among them.

    A set of patterns is an integer with one bit for each. So is a set of candidates, numbered
    `position * symbols + symbol - 1`.
    """

    def __init__(
        self,
        length: int,
        symbols: int,
        copies: int,
        pairs: frozenset[tuple[int, int]],
        limits: frozenset[Limit] = frozenset(),
    ) -> None:
        fillings: list[tuple[int, ...]] = [()]
        for position in range(length):
            earlier = [first for first, second in pairs if second == position]
            fillings = [
                (*filling, symbol)
                for filling in fillings
                for symbol in {*range(symbols)}.difference(map(filling.__getitem__, earlier))
                if filling.count(symbol) < copies
            ]
            for places, symbol, most in limits:
                if places[-1] == position:
                    fillings = [
                        filling
                        for filling in fillings
                        if [filling[place] for place in places].count(symbol) <= most
                    ]
        self.fillings = fillings
        """Each pattern's symbols, counted from 0."""
        self._symbols = symbols
        using = [0] * (length * symbols)
        for number, filling in enumerate(fillings):
            for position, symbol in enumerate(filling):
                using[position * symbols + symbol] |= 1 << number
        # For each position and each set of symbols there: the patterns that have one of them,
        # and each of its candidates with the patterns that use it.
        self._within: list[list[int]] = []
        self._choices: list[list[tuple[tuple[int, int], ...]]] = []
        for first in range(0, len(using), symbols):
            unions = [0]
            choices: list[tuple[tuple[int, int], ...]] = [()]
            for number in range(first, first + symbols):
                unions += [union | using[number] for union in unions]
                choices += [(*choice, (number, using[number])) for choice in choices]
            self._within.append(unions)
            # A cell's only candidate is in every fitting pattern, so it needs no test.
            self._choices.append([choice if len(choice) > 1 else () for choice in choices])

    def fitting(self, candidates: int) -> int:
        """The patterns that use only `candidates`."""
        symbols = self._symbols
        one_cell = (1 << symbols) - 1
        fitting = -1
        for unions in self._within:
            fitting &= unions[candidates & one_cell]
            candidates >>= symbols
        return fitting

    def unused(self, candidates: int) -> tuple[int, ...] | None:
        """The numbers of the candidates that no fitting pattern uses; None if no pattern fits."""
        fitting = self.fitting(candidates)
        if not fitting:
            return None
        symbols = self._symbols
        one_cell = (1 << symbols) - 1
        unused = []
        for choices in self._choices:
            for number, patterns in choices[candidates & one_cell]:
                if not fitting & patterns:
                    unused.append(number)
            candidates >>= symbols
        return tuple(unused)


def patterns_of(rules: Rules, group: Group, counts: Iterable[Count] = ()) -> Patterns:
    """`counts` are upper limits within the group that its patterns are to keep too."""
    position = {cell: index for index, cell in enumerate(group.cells)}
    pairs = frozenset(
        (position[cell], position[other])
        for cell in group.cells
        for other in rules.neighbours[cell]
        if position.get(other, -1) > position[cell]
    )
    limits = frozenset(
        (tuple(sorted(position[cell] for cell in count.cells)), count.symbol - 1, count.most)
        for count in counts
    )
    return _shared_patterns(len(group.cells), rules.symbols, group.copies, pairs, limits)


_shared_patterns = lru_cache(KEPT_RULES)(Patterns)
