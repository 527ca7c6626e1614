"""The hint for a position that cannot be finished."""

from __future__ import annotations

from collections.abc import Sequence
from time import monotonic

from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import MISTAKE, Hint, Step
from gridglance.solver.model.wording import Wording, broken_rule, sentence, titled
from gridglance.solver.search.faults import find_mistakes
from gridglance.solver.search.search import find_solutions


def mistake_hint(board: Board, words: Wording, deadline: float) -> Hint | None:
    """None if the givens themselves have no solution. Raises TimeoutError."""
    solutions = find_solutions(board.givens, 2, deadline)
    if not solutions:
        return None

    def broken(cell: int) -> tuple[str, list[int]] | None:
        return broken_rule(board, cell, board.cells[cell], words) if board.cells[cell] else None

    if mistakes := find_mistakes(board, deadline - monotonic()):
        # One that visibly breaks a rule is the easiest to accept, and a wrong symbol is often
        # the cause of a wrong cross.
        cell = min(mistakes, key=lambda c: (not broken(c), not board.cells[c], c))
        value, together = solutions[0][cell], ""
    else:
        cell, value = _first_incompatible_entry(board, solutions[0], deadline)
        together = " together with your other entries"
    fault, evidence = broken(cell) or (f"no solution has it there{together}", [])
    if board.cells[cell]:
        why = sentence(f"{words.cell(cell)} cannot be {words.some(board.cells[cell])}: {fault}")
    else:
        why = sentence(f"the cross in {words.cell(cell)} is wrong: no solution has it{together}")
    if not value:
        answer = f"{why} Take it away."
    elif len(solutions) == 1:
        answer = f"{why} It should be {words.some(value)}."
    else:
        answer = f"{why} One of the puzzle's solutions has {words.some(value)} there."
    name, region = row_of(cell, board.rules.size)
    where = f"Check your entries in {name}: there is a mistake."
    return lone_step(MISTAKE, (where, why, answer), region, cell, value, evidence)


def row_of(cell: int, size: int) -> tuple[str, frozenset[int]]:
    row = cell // size
    return f"row {row + 1}", frozenset(range(row * size, (row + 1) * size))


def lone_step(
    technique: str,
    reasons: tuple[str, str, str],
    region: frozenset[int],
    cell: int,
    value: int,
    evidence: Sequence[int] = (),
) -> Hint:
    """A hint that no deduction stands behind."""
    cells = frozenset(evidence)
    outline, reason = (titled(technique, text) for text in reasons[1:])
    places = ((cell, value),) if value else ()
    step = Step(technique, outline, reason, region, cells, evidence=cells, places=places)
    return Hint(technique, reasons, region, cells, cell, value, (step,))


def _first_incompatible_entry(
    board: Board, solution: tuple[int, ...], deadline: float
) -> tuple[int, int]:
    """The entry or cross that leaves the earlier ones no solution, and what would not."""
    kept = board.givens
    for cell in (*sorted(board.entered), *sorted(board.crossed)):
        symbol = board.cells[cell]
        kept = kept.with_symbol(cell, symbol) if symbol else kept.with_cross(cell)
        solutions = find_solutions(kept, 1, deadline)
        if not solutions:
            break
        solution = solutions[0]
    return cell, solution[cell]
