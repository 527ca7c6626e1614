"""Which symbols are to blame when a position cannot be finished."""

from __future__ import annotations

from contextlib import suppress
from time import monotonic

from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.search.search import TIME_LIMIT, find_solutions

SUSPECT_TIME_LIMIT = 1.0
"""Seconds. Suspects only improve a message, so they are not worth a long wait."""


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
    deadline = monotonic() + time_limit
    with suppress(TimeoutError):
        if find_solutions(board, 1, deadline):
            return frozenset()
        if single := _single_faults(board, deadline):
            likeliest = [cell for cell in single if _mends_to_a_puzzle(board, cell, deadline)]
            return frozenset(likeliest or single)
        if double := _double_faults(board, deadline):
            return double
    return find_clashes(board)


def _single_faults(board: Board, deadline: float) -> list[int]:
    return [
        cell
        for cell in _worth_removing(board)
        if find_solutions(board.with_symbol(cell, 0), 1, deadline)
    ]


def _double_faults(board: Board, deadline: float) -> frozenset[int]:
    faults: set[int] = set()
    for cell in find_clashes(board) or _contradiction(board, deadline):
        if partners := _single_faults(board.with_symbol(cell, 0), deadline):
            faults.update([cell, *partners])
    return frozenset(faults)


def _worth_removing(board: Board) -> list[int]:
    return sorted(find_clashes(board)) or [
        cell for cell, symbol in enumerate(board.cells) if symbol
    ]


def _contradiction(board: Board, deadline: float) -> list[int]:
    """Filled cells that have no solution together, and none to spare: one must be at fault."""
    for cell in _worth_removing(board):
        smaller = board.with_symbol(cell, 0)
        if not find_solutions(smaller, 1, deadline):
            board = smaller
    return _worth_removing(board)


def _mends_to_a_puzzle(board: Board, cell: int, deadline: float) -> bool:
    return any(
        len(find_solutions(board.with_symbol(cell, symbol), 2, deadline)) == 1
        for symbol in range(1, board.rules.symbols + 1)
    )
