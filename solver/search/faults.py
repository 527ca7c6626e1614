"""Which symbols are to blame when a position cannot be finished."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.play import SUSPECT_TIME_LIMIT, TIME_LIMIT
from gridglance.solver.model.repair import Repair
from gridglance.solver.search.search import Search, find_solutions

MOST_TAKEN_BACK = 3
"""Symbols. A board that needs more is better read or typed again."""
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
    has; failing that, those of any fewest whose removal would give any. The last resort is the
    cells that clash. Empty if there is a solution.
    """
    return suspects_among(find_take_backs(board, time_limit)) or find_clashes(board)


def suspects_among(repairs: Sequence[Repair]) -> frozenset[int]:
    proper = [repair for repair in repairs if repair.is_only_solution or repair.is_mistyped]
    return frozenset(cell for repair in proper or repairs for cell in repair.cells)


def find_take_backs(board: Board, time_limit: float = SUSPECT_TIME_LIMIT) -> list[Repair]:
    """The smallest sets of symbols without which the board has a solution, as far as time allows.

    Empty if it has one as it is.
    """
    search = Search(board.rules, monotonic() + time_limit)
    found: dict[frozenset[int], _Removal] = {}
    with suppress(TimeoutError):
        if not find_clashes(board) and search.solutions(search.state_of(board), 1):
            return []
        for count in range(1, MOST_TAKEN_BACK + 1):
            # One at a time, so that what was found is kept when the time runs out.
            for cells, removal in _faults(board, count, search):
                found.setdefault(cells, removal)
            if found:
                break
    mistyped: dict[frozenset[int], tuple[int, ...] | None] = {}
    if not _is_no_puzzle(board, len(found)):
        with suppress(TimeoutError):
            for cells, removal in found.items():
                if len(cells) == 1 and len(removal.solutions) > 1:
                    mistyped[cells] = _retyped(board, min(cells), removal, search)
    return [
        Repair(
            cells,
            mistyped.get(cells) or removal.solutions[0],
            is_only_solution=len(removal.solutions) == 1,
            is_mistyped=bool(mistyped.get(cells)),
            mended=_without(board, cells),
        )
        for cells, removal in found.items()
    ]


def _faults(board: Board, count: int, search: Search) -> Iterator[tuple[frozenset[int], _Removal]]:
    """The sets of `count` cells whose removal leaves a solution, where no smaller set does."""
    if count == 1:
        for cell, removal in _single_faults(board, search):
            yield frozenset([cell]), removal
        return
    for cell in sorted(find_clashes(board)) or _contradiction(board, search):
        for others, removal in _faults(board.with_symbol(cell, 0), count - 1, search):
            yield others | {cell}, removal


def _single_faults(board: Board, search: Search) -> Iterator[tuple[int, _Removal]]:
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
    return among(cells, search.state_of(_without(board, cells)))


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


def _is_no_puzzle(board: Board, faults: int) -> bool:
    rules, count = board.rules, sum(map(bool, board.cells))
    is_bare = count < FEW_GIVENS * rules.cell_count and not rules.constraints
    return is_bare and faults > MOST_AT_FAULT * count


def _retyped(board: Board, cell: int, removal: _Removal, search: Search) -> tuple[int, ...] | None:
    """The only solution that some other symbol in the cell would leave, if there is such."""
    held = [solution[cell] for solution in removal.solutions]
    for symbol in range(1, board.rules.symbols + 1):
        if symbol != board.cells[cell] and held.count(symbol) < 2:
            solutions = search.solutions(search.filled(removal.state, [(cell, symbol)]), 2)
            if len(solutions) == 1:
                return solutions[0]
    return None
