"""The legal ways to fill a group."""

from __future__ import annotations

from functools import cache

from gridglance.solver.rules import Group, Rules


class Patterns:
    """Every filling of some cells that keeps the counts and the pairs among them.

    A set of patterns is an integer with one bit for each.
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
        self.symbols = symbols
        self.fillings = fillings
        """Each pattern's symbols, counted from 0."""
        self.using = [0] * (length * symbols)
        """`position * symbols + symbol - 1` -> the patterns that have that symbol there."""
        for number, filling in enumerate(fillings):
            bit = 1 << number
            for position, symbol in enumerate(filling):
                self.using[position * symbols + symbol] |= bit

    def fitting(self, candidates: int) -> int:
        """The patterns that use only `candidates`, whose bits are numbered like `using`."""
        barred = 0
        for index, patterns in enumerate(self.using):
            if not candidates >> index & 1:
                barred |= patterns
        return ((1 << len(self.fillings)) - 1) ^ barred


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
