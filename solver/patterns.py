"""The legal ways to fill a group."""

from __future__ import annotations

from functools import cache

from gridglance.solver.rules import Group, Rules


class Patterns:
    """Every filling of some cells that keeps the counts and the pairs among them.

    A set of patterns is an integer with one bit for each. So is a set of candidates, numbered
    `position * symbols + symbol - 1`.
    """

    def __init__(
        self, length: int, symbols: int, copies: int, pairs: frozenset[tuple[int, int]]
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
        self.fillings = fillings
        """Each pattern's symbols, counted from 0."""
        self._symbols = symbols
        self._using = [0] * (length * symbols)
        for number, filling in enumerate(fillings):
            for position, symbol in enumerate(filling):
                self._using[position * symbols + symbol] |= 1 << number
        # For each position and each set of symbols, the patterns that have one of them there.
        self._within = []
        for position in range(length):
            unions = [0]
            for patterns in self._using[position * symbols : (position + 1) * symbols]:
                unions += [union | patterns for union in unions]
            self._within.append(unions)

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
        unused = []
        bit = 1
        for number, patterns in enumerate(self._using):
            if candidates & bit and not fitting & patterns:
                unused.append(number)
            bit += bit
        return tuple(unused)


def patterns_of(rules: Rules, group: Group) -> Patterns:
    position = {cell: index for index, cell in enumerate(group.cells)}
    pairs = frozenset(
        (position[cell], position[other])
        for cell in group.cells
        for other in rules.neighbours[cell]
        if position.get(other, -1) > position[cell]
    )
    return _shared_patterns(len(group.cells), rules.symbols, group.copies, pairs)


_shared_patterns = cache(Patterns)
