"""A position as a player reasons about it: the candidates that are left."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from math import inf
from time import monotonic
from typing import Any, TypeVar

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.graph import Demand, Limit, graph_of
from gridglance.solver.model.board import Board

Measure = TypeVar("Measure")


class Position:
    """Sets of candidates, numbered as in `graph`."""

    def __init__(
        self, board: Board, solutions: Sequence[Sequence[int]] = (), deadline: float = inf
    ) -> None:
        self.deadline = deadline
        """When reasoning about it must stop, as a time by `monotonic`."""
        self.rules = board.rules
        graph = self.graph = graph_of(board.rules)
        self.open = graph.everything
        """The candidates that are neither filled in nor ruled out."""
        self.true = 0
        self.empty = (1 << graph.cell_count) - 1
        """A set of cells."""
        self.plain = self.open
        """What the filled cells alone leave open."""
        self._measures: dict[Callable[[Position], Any], Any] = {}
        for cell, symbol in enumerate(board.cells):
            if symbol:
                self.plain &= ~self.place(graph.candidate(cell, symbol))
        self.demands = [demand for demand in graph.demands if demand.candidates & self.open]
        self.is_unique = len(solutions) == 1
        known = [
            bit_set(graph.candidate(cell, symbol) for cell, symbol in enumerate(own) if symbol)
            for own in solutions
        ]
        self.solution = known[0] if known else 0
        """The candidates of the first known solution, for where reasoning runs out."""
        self.safe = union(known)
        """Candidates of known solutions. It only saves time: no reasoning could rule them out."""

    @property
    def possible(self) -> int:
        return self.open | self.true

    def check_time(self) -> None:
        if monotonic() > self.deadline:
            raise TimeoutError

    def without(self, candidates: int) -> Position:
        twin = copy(self)
        twin.remove(candidates)
        return twin

    def with_true(self, candidate: int) -> Position:
        """The position once a cell is filled for good, and not just for the sake of argument."""
        twin = copy(self)
        twin.plain &= ~twin.place(candidate)
        twin.demands = [demand for demand in self.demands if demand.candidates & twin.open]
        return twin

    def remove(self, candidates: int) -> None:
        self.open &= ~candidates
        self._measures = {}

    def place(self, candidate: int) -> int:
        """Returns the candidates that it settles, itself among them."""
        self.true |= 1 << candidate
        self.empty &= ~(1 << self.graph.cell(candidate))
        barred = self.graph.conflicts[candidate] | 1 << candidate
        for limit in self.graph.wide_limits_of[candidate]:
            if (limit.candidates & self.true).bit_count() >= limit.most:
                barred |= limit.candidates
        self.remove(barred)
        return barred

    def measure(self, function: Callable[[Position], Measure]) -> Measure:
        """`function(self)`, kept until the position changes, for techniques to share."""
        if function not in self._measures:
            self._measures[function] = function(self)
        measured: Measure = self._measures[function]
        return measured

    def gone(self, candidates: int) -> int:
        return candidates & ~(self.open | self.true)

    def at(self, cell: int) -> int:
        """The open candidates of a cell."""
        return self.open & self.graph.at(1 << cell)

    def lacking(self, demand: Demand) -> int:
        return demand.copies - (demand.candidates & self.true).bit_count()

    def sight(self, candidates: int) -> int:
        """The open candidates that fall whichever one of `candidates` is true."""
        seen, rivals = self.open, self.measure(_rivals)
        while candidates:
            highest = candidates.bit_length() - 1
            seen &= rivals[highest]
            candidates ^= 1 << highest
        return seen

    def obstacles(self, candidate: int) -> Iterator[Limit]:
        """The limits that the filled cells have used up, and that so bar a candidate."""
        for limit in self.graph.limits_of[candidate]:
            if (limit.candidates & self.true).bit_count() >= limit.most:
                yield limit


def options_of(position: Position) -> dict[int, int]:
    """Each empty cell's set of symbols."""
    options = dict.fromkeys(members(position.empty), 0)
    for symbol in position.graph.symbols:
        for cell in members(position.graph.places(position.open, symbol)):
            options[cell] |= 1 << symbol
    return options


def _rivals(position: Position) -> list[int]:
    """The conflicts of each candidate, with those that arise where a limit has room for one."""
    graph = position.graph
    if not any(graph.wide_limits_of):
        return graph.conflicts
    rivals = graph.conflicts[:]
    for candidate in members(position.open):
        for limit in graph.wide_limits_of[candidate]:
            if (limit.candidates & position.true).bit_count() == limit.most - 1:
                rivals[candidate] |= limit.candidates & ~(1 << candidate)
    return rivals
