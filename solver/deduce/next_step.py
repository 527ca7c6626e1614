"""The easiest next step from the player's position."""

from __future__ import annotations

from time import monotonic

from gridglance.solver.deduce.mistakes import mistake_hint
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.wording import Wording
from gridglance.solver.search.search import find_solutions


def hint_in(board: Board, words: Wording, time_limit: float, techniques: str | None) -> Hint | None:
    """A wrong entry if there is one, or else the easiest cell to fill.

    `techniques` is the module with the family's repertoire. None means that the board is
    finished, or that no solution of the givens was found in time.
    """
    deadline = monotonic() + time_limit
    try:
        solutions = find_solutions(board, 2, deadline)
        if not solutions:
            return mistake_hint(board, words, deadline)
    except TimeoutError:
        return None
    if board.cells == solutions[0]:
        return None
    # The techniques take as long to import as the rest of the package, and most runs need none.
    from gridglance.solver.deduce.reasoning import reasoned_hint

    return reasoned_hint(board, solutions, words, techniques, deadline)
