"""One backtracking search for every puzzle."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from math import inf
from time import monotonic

from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.outcome import Outcome
from gridglance.solver.model.play import TIME_LIMIT as TIME_LIMIT
from gridglance.solver.model.rules import Rules
from gridglance.solver.search.choosing import propagator_of

FIRST_RESTART = 100
"""Dead ends before the search first starts again, keeping what it learnt of where they lie."""
RESTART_GROWTH = 1.5


def solve(board: Board, time_limit: float = TIME_LIMIT) -> Outcome:
    """Solve the givens of `board`, and prove whether the solution is the only one."""
    givens = board.givens
    try:
        solutions = find_solutions(givens, 2, monotonic() + time_limit)
    except TimeoutError:
        return Outcome("gave_up")
    if not solutions:
        return Outcome("no_solution", clashes=find_clashes(givens))
    return Outcome("solved" if len(solutions) == 1 else "several_solutions", solutions[0])


def find_solutions(
    board: Board, wanted: int, deadline: float, steps: float = inf
) -> list[tuple[int, ...]]:
    """Up to `wanted` ways to complete the filled cells, givens and entries alike.

    Crossed cells stay empty. Raises TimeoutError at `deadline`, a time by `monotonic`, or after
    `steps` choices, which is a limit that every machine meets at the same point.
    """
    search = Search(board.rules, deadline, steps)
    return search.solutions(search.state_of(board), wanted)


def find_undecided(board: Board, time_limit: float = TIME_LIMIT) -> frozenset[int]:
    """The cells in which solutions of the givens differ, or which time left unproved."""
    search = Search(board.rules, monotonic() + time_limit)
    unproved = {cell for cell, symbol in enumerate(board.givens.cells) if not symbol}
    differing: set[int] = set()
    with suppress(TimeoutError):
        state = search.state_of(board.givens)
        if len(found := search.solutions(state, 2)) < 2:
            return frozenset()
        first = found[0]
        for cell in sorted(unproved):
            if cell not in differing:
                found = search.solutions(search.barred(state, cell, first[cell]), 1)
                differing.update(n for other in found for n in unproved if other[n] != first[n])
            unproved.remove(cell)
    return frozenset(differing | unproved)


def needs_no_guess(board: Board) -> bool:
    """Whether propagation alone fills the board, which also proves its solution unique."""
    search = Search(board.rules, inf, is_plain=True)
    return search.is_full(search.state_of(board))


class Search:
    """Searches under one set of rules. They share the limits, and what is learnt of dead ends."""

    def __init__(
        self, rules: Rules, deadline: float, steps: float = inf, *, is_plain: bool = False
    ) -> None:
        """`is_plain` draws only the consequences that a player sees in one rule at a time."""
        self._symbols = rules.symbols
        self._propagator = propagator_of(rules, is_plain)
        self._weights = self._propagator.new_weights()
        self._deadline = deadline
        self._steps = steps

    def state_of(self, board: Board) -> int:
        """All that follows from a board's symbols and crosses; 0 at a dead end."""
        propagator, symbols = self._propagator, self._symbols
        filled = [cell * symbols + symbol - 1 for cell, symbol in enumerate(board.cells) if symbol]
        state = propagator.place(propagator.start, filled)
        for cell in board.crossed:
            for candidate in range(cell * symbols, (cell + 1) * symbols):
                state = propagator.exclude(state, candidate)
        return propagator.propagate(state, propagator.start, self._weights)

    def filled(self, state: int, symbols: Iterable[tuple[int, int]]) -> int:
        """The state after some more cells, each with its symbol."""
        candidates = [cell * self._symbols + symbol - 1 for cell, symbol in symbols]
        narrowed = self._propagator.place(state, candidates)
        return self._propagator.propagate(narrowed, state ^ narrowed, self._weights)

    def barred(self, state: int, cell: int, symbol: int) -> int:
        """The state once `cell` may not hold `symbol`, or with 0, may not stay empty."""
        # Once a candidate is placed, nothing would notice that it has gone.
        if symbol and self._propagator.place(state, [cell * self._symbols + symbol - 1]) == state:
            return 0
        narrowed = self._propagator.without(state, cell, symbol)
        return self._propagator.propagate(narrowed, state ^ narrowed, self._weights)

    def is_full(self, state: int) -> bool:
        return bool(state) and self._propagator.choose(state, self._weights) is None

    def solutions(self, state: int, wanted: int) -> list[tuple[int, ...]]:
        propagator, weights = self._propagator, self._weights
        found: list[int] = []
        patience = float(FIRST_RESTART)
        dead_ends = 0
        untried: list[tuple[int, int]] = []
        while len(found) < wanted:
            candidate = propagator.choose(state, weights) if state else None
            if candidate is not None:
                untried.append((state, candidate))
                narrowed = propagator.place(state, (candidate,))
            else:
                if state and state not in found:
                    found.append(state)
                    continue
                if not untried:
                    break
                dead_ends += 1
                if dead_ends > patience:
                    state = untried[0][0]
                    untried.clear()
                    dead_ends, patience = 0, patience * RESTART_GROWTH
                    continue
                state, candidate = untried.pop()
                narrowed = propagator.exclude(state, candidate)
            self._steps -= 1
            if self._steps < 0 or monotonic() >= self._deadline:
                raise TimeoutError
            state = propagator.propagate(narrowed, state ^ narrowed, weights)
        return [propagator.solution(state) for state in found]
