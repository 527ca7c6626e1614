"""Which symbols are to blame when a position cannot be finished."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.search.search import TIME_LIMIT, Search, find_solutions

SUSPECT_TIME_LIMIT = 1.0
"""Seconds. Suspects only improve a message, so they are not worth a long wait."""
FEW_GIVENS = 0.25
"""Share of the cells, below which a puzzle is a rarity."""
MOST_AT_FAULT = 0.7
"""Share of the symbols. If so many of so few could each be at fault, the board is no puzzle with
one slip in it: ranking them is slow, and tells nothing."""


class _Removal(NamedTuple):
    """What is left when one cell is emptied."""

    state: int
    solutions: list[tuple[int, ...]]
    """One or two."""


def find_mistakes(board: Board, time_limit: float = TIME_LIMIT) -> frozenset[int]:
    """The entries and crosses that no solution of the givens allows.

    An entry is accused only on proof: never when the givens themselves have no solution, and
    not if the time runs out first.
    """
    deadline = monotonic() + time_limit
    givens = board.givens
    mistakes = set()
    # A cross is the entry 0.
    played = board.entered | board.crossed
    with suppress(TimeoutError):
        solutions = find_solutions(givens, 2, deadline) if played else []
        is_unique = len(solutions) == 1
        for cell in played if solutions else ():
            symbol = board.cells[cell]
            if any(solution[cell] == symbol for solution in solutions):
                continue
            alone = givens.with_symbol(cell, symbol) if symbol else givens.with_cross(cell)
            allowing = [] if is_unique else find_solutions(alone, 1, deadline)
            solutions += allowing
            if not allowing:
                mistakes.add(cell)
    return frozenset(mistakes)


def find_suspects(board: Board, time_limit: float = SUSPECT_TIME_LIMIT) -> frozenset[int]:
    """The cells that could be at fault when all symbols, entries too, have no solution.

    These are the cells where another symbol would give exactly one solution, as a real puzzle
    has; failing that, those where it would give any; failing that, the cells of any two whose
    removal would. The last resort is the cells that clash. Empty if there is a solution.
    """
    search = Search(board.rules, monotonic() + time_limit)
    clashes = find_clashes(board)
    with suppress(TimeoutError):
        if not clashes and search.solutions(search.state_of(board), 1):
            return frozenset()
        if single := _single_faults(board, search):
            return frozenset(_likeliest(board, single, search) or single)
        if double := _double_faults(board, search):
            return double
    return clashes


def _single_faults(board: Board, search: Search) -> dict[int, _Removal]:
    """The cells whose removal leaves a solution, on a board that has none."""

    def among(cells: list[int], others: int) -> Iterator[tuple[int, _Removal]]:
        """`others` is the state of all cells but these. If it is a dead end, none is at fault."""
        if others and len(cells) > 1:
            first, second = cells[: len(cells) // 2], cells[len(cells) // 2 :]
            for half, rest in (first, second), (second, first):
                yield from among(half, search.filled(others, ((c, board.cells[c]) for c in rest)))
        elif others and cells:
            # The cell's own symbol is known to fail, and proving that again is the slow part.
            state = search.barred(others, cells[0], board.cells[cells[0]])
            if solutions := search.solutions(state, 2):
                yield cells[0], _Removal(state, solutions)

    cells = _worth_removing(board)
    return dict(among(cells, search.state_of(_without(board, cells))))


def _double_faults(board: Board, search: Search) -> frozenset[int]:
    faults: set[int] = set()
    for cell in find_clashes(board) or _contradiction(board, search):
        if partners := _single_faults(board.with_symbol(cell, 0), search):
            faults.update([cell, *partners])
    return frozenset(faults)


def _worth_removing(board: Board) -> list[int]:
    return sorted(find_clashes(board)) or [
        cell for cell, symbol in enumerate(board.cells) if symbol
    ]


def _without(board: Board, cells: Collection[int]) -> Board:
    kept = tuple(0 if cell in cells else symbol for cell, symbol in enumerate(board.cells))
    return Board(board.rules, kept, crossed=board.crossed)


def _contradiction(board: Board, search: Search) -> list[int]:
    """Filled cells that have no solution together, and none to spare: one must be at fault."""
    for cell in _worth_removing(board):
        smaller = board.with_symbol(cell, 0)
        if not search.solutions(search.state_of(smaller), 1):
            board = smaller
    return _worth_removing(board)


def _likeliest(board: Board, faults: dict[int, _Removal], search: Search) -> list[int]:
    """Those where another symbol would leave exactly one solution."""
    rules, count = board.rules, sum(map(bool, board.cells))
    is_no_puzzle = MOST_AT_FAULT * count < len(faults) and count < FEW_GIVENS * rules.cell_count
    if len(faults) == 1 or (is_no_puzzle and not rules.constraints):
        return []

    def mends(cell: int, removal: _Removal) -> bool:
        held = [solution[cell] for solution in removal.solutions]
        return len(held) == 1 or any(
            len(search.solutions(search.filled(removal.state, [(cell, symbol)]), 2)) == 1
            for symbol in range(1, rules.symbols + 1)
            if symbol != board.cells[cell] and held.count(symbol) < 2
        )

    return [cell for cell, removal in faults.items() if mends(cell, removal)]
