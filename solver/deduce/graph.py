"""The rules restated as constraints between candidates, which is all that most techniques need.

candidate  here the int `(symbol - 1) * cell_count + cell`; a set of them has a bit for each
demand     candidates of which a fixed number are true: those of a cell, or a group's for a symbol
limit      candidates of which only so many can be true
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.model.constraints import Count, Same, Sum
from gridglance.solver.model.hint import Candidate
from gridglance.solver.model.rules import KEPT_RULES, Group, Rules


class Demand(NamedTuple):
    candidates: int
    copies: int
    group: Group | None
    """None for a cell."""


class Limit(NamedTuple):
    candidates: int
    most: int
    kind: str
    """A group's or a count's kind, or else "pair", "same" or "cage"."""
    group: Group | None = None


class ConstraintGraph:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.cell_count = rules.cell_count
        self.symbols = range(1, rules.symbols + 1)
        self._every_cell = (1 << self.cell_count) - 1
        self._first_cell = bit_set(self.candidate(0, symbol) for symbol in self.symbols)
        self.everything = self._every_cell * self._first_cell

        counted = [
            (Group(count.kind, count.number, count.cells, count.most), [count.symbol])
            for count in rules.constraints
            if isinstance(count, Count) and count.least == count.most
        ]
        wanted = [*((group, list(self.symbols)) for group in rules.groups), *counted]
        self.groups = {group: bit_set(group.cells) for group, _ in wanted}
        """Each group, or count that acts as one, with its set of cells."""
        self.groups_of = [
            [group for group, cells in self.groups.items() if cells >> cell & 1]
            for cell in range(self.cell_count)
        ]
        self.demands = [
            Demand(self.of(symbol, self.groups[group]), group.copies, group)
            for group, symbols in wanted
            for symbol in symbols
        ]
        limits = [Limit(held, most, g.kind, g) for held, most, g in self.demands if g]
        if not rules.leaves_blanks:
            self.demands += [Demand(self.at(1 << cell), 1, None) for cell in range(self.cell_count)]

        every = range(self.cell_count * rules.symbols)
        self.limits_of: list[list[Limit]] = [[] for _ in every]
        for limit in (*limits, *self._other_limits()):
            for candidate in members(limit.candidates):
                self.limits_of[candidate].append(limit)
        self.wide_limits_of = [[own for own in found if own.most > 1] for found in self.limits_of]
        self.conflicts = [
            union(limit.candidates for limit in self.limits_of[candidate] if limit.most == 1)
            & ~(1 << candidate)
            | self.at(1 << self.cell(candidate)) & ~(1 << candidate)
            for candidate in every
        ]
        """For each candidate, those that can never be true together with it."""
        self.unlimited = [
            (bit_set(rule.cells), rule)
            for rule in rules.constraints
            if not isinstance(rule, Count | Same)
        ]
        """The constraints that say more than their limits do, each after its set of cells."""

    def candidate(self, cell: int, symbol: int) -> int:
        return (symbol - 1) * self.cell_count + cell

    def cell(self, candidate: int) -> int:
        return candidate % self.cell_count

    def symbol(self, candidate: int) -> int:
        return candidate // self.cell_count + 1

    def of(self, symbol: int, cells: int = -1) -> int:
        """The candidates of one symbol in a set of cells."""
        return (cells & self._every_cell) << (symbol - 1) * self.cell_count

    def of_each(self, symbols: Iterable[int], cells: int = -1) -> int:
        return union(self.of(symbol, cells) for symbol in symbols)

    def at(self, cells: int) -> int:
        """Every candidate in a set of cells."""
        return cells * self._first_cell

    def places(self, candidates: int, symbol: int) -> int:
        """The set of cells in which `candidates` has `symbol`."""
        return candidates >> (symbol - 1) * self.cell_count & self._every_cell

    def cells_in(self, candidates: int) -> list[int]:
        return members(union(self.places(candidates, symbol) for symbol in self.symbols))

    def symbols_in(self, candidates: int) -> list[int]:
        return [symbol for symbol in self.symbols if self.places(candidates, symbol)]

    def spelt(self, candidates: int) -> tuple[Candidate, ...]:
        return tuple(sorted((self.cell(one), self.symbol(one)) for one in members(candidates)))

    def home(self, cell: int) -> list[Group]:
        """The group to point to for a cell: its box or the like, or else its row."""
        groups = self.groups_of[cell]
        return [group for group in groups if group.kind in ("box", "region")][:1] or groups[:1]

    def _other_limits(self) -> Iterator[Limit]:
        for symbol in self.symbols:
            for pair in self.rules.pairs:
                yield Limit(self.of(symbol, bit_set(pair)), 1, "pair")
        for rule in self.rules.constraints:
            cells = bit_set(rule.cells)
            if isinstance(rule, Count) and rule.least < rule.most:
                yield Limit(self.of(rule.symbol, cells), rule.most, rule.kind)
            elif isinstance(rule, Sum) and rule.distinct:
                yield from (Limit(self.of(symbol, cells), 1, "cage") for symbol in self.symbols)
            elif isinstance(rule, Same):
                first, second = (1 << cell for cell in rule.cells)
                for symbol in self.symbols:
                    unlike = self.at(second) & ~self.of(symbol)
                    yield Limit(self.of(symbol, first) | unlike, 1, "same")


graph_of = lru_cache(KEPT_RULES)(ConstraintGraph)
