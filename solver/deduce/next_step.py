"""The easiest next step from the player's position."""

from __future__ import annotations

from collections.abc import Sequence
from time import monotonic

from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.wording import Wording, broken_rule, sentence
from gridglance.solver.search.faults import find_mistakes
from gridglance.solver.search.search import TIME_LIMIT, find_solutions


def next_hint(
    board: Board, names: Sequence[str] | None = None, time_limit: float = TIME_LIMIT
) -> Hint | None:
    """A wrong entry if there is one, or else the easiest cell to fill.

    `names` is what the player sees for symbol 1, 2, ..., such as "A" or "picture 2". None means
    that the board is finished, or that no solution of the givens was found in time.
    """
    words = Wording(board.rules, names)
    deadline = monotonic() + time_limit
    try:
        solutions = find_solutions(board, 2, deadline)
        if not solutions:
            return _mistake_hint(board, words, deadline)
    except TimeoutError:
        return None
    if all(board.cells):
        return None
    # The techniques take as long to import as the rest of the package, and most runs need none.
    from gridglance.solver.deduce.chain import deduced_hint, search_hint

    return deduced_hint(board, words, deadline) or search_hint(board, words, solutions)


def _mistake_hint(board: Board, words: Wording, deadline: float) -> Hint | None:
    solutions = find_solutions(board.givens, 2, deadline)
    if not solutions:
        return None
    if mistakes := find_mistakes(board, deadline - monotonic()):
        # One that visibly breaks a rule is the easiest to accept.
        cell = min(mistakes, key=lambda c: (not broken_rule(board, c, board.cells[c], words), c))
        value, fault = solutions[0][cell], "no solution has it there"
    else:
        cell, value = _first_incompatible_entry(board, solutions[0], deadline)
        fault = "no solution has it together with your other entries"
    fault, evidence = broken_rule(board, cell, board.cells[cell], words) or (fault, [])
    why = sentence(f"{words.cell(cell)} cannot be {words.some(board.cells[cell])}: {fault}")
    if len(solutions) == 1:
        answer = f"{why} It should be {words.some(value)}."
    else:
        answer = f"{why} One of the puzzle's solutions has {words.some(value)} there."
    group = board.rules.groups_of[cell][0]
    where = f"Check your entries in {words.group(group)}: there is a mistake."
    return Hint(
        "mistake", (where, why, answer), frozenset(group.cells), frozenset(evidence), cell, value
    )


def _first_incompatible_entry(
    board: Board, solution: tuple[int, ...], deadline: float
) -> tuple[int, int]:
    """The entry that leaves the earlier ones no solution, and a symbol that would not."""
    kept = board.givens
    for cell in sorted(board.entered):
        kept = kept.with_symbol(cell, board.cells[cell])
        solutions = find_solutions(kept, 1, deadline)
        if not solutions:
            break
        solution = solutions[0]
    return cell, solution[cell]
