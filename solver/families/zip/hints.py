"""Zip's hints: a wrong turn, or else the next stretch and why it is forced."""

from __future__ import annotations

from contextlib import suppress

from gridglance.solver.families.zip.course import course_of, edge, objection
from gridglance.solver.families.zip.narration import at_the_end, failure, told
from gridglance.solver.families.zip.paths import find_paths, right_length
from gridglance.solver.families.zip.reasoning import DeadEndError, Knowledge
from gridglance.solver.families.zip.stretches import next_stretch
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import MISTAKE, SEARCH, Hint, Step
from gridglance.solver.model.wording import Wording, sentence, titled


def hint(board: Board, words: Wording, deadline: float) -> Hint | None:
    """Raises TimeoutError."""
    right = right_length(board, deadline)
    if right is None or right == len(board.cells):
        return None
    if right < len(board.drawn):
        return _mistake(board, right, words, deadline)
    drawn = board.drawn or (board.cells.index(1),)
    path, *others = find_paths(board, drawn, 2, deadline)
    turns = (
        cell for cell in course_of(board).exits[drawn[-1]] if cell not in path[: len(drawn) + 1]
    )
    has_choice = bool(others) and any(
        find_paths(board, (*drawn, cell), 1, deadline) for cell in turns
    )
    if not has_choice:
        with suppress(TimeoutError):
            if found := next_stretch(course_of(board), path, len(drawn), deadline):
                return told(*found, drawn, course_of(board), words)
    head, onward = words.cell(drawn[-1]), words.cell(path[len(drawn)])
    if has_choice:
        why = f"The puzzle has more than one solution from here, so you have a choice at {head}."
    else:
        why = f"No reasoning short enough to follow settles the way on from {head}."
    reasons = (at_the_end(drawn), why, f"{why} Search finds a solution that goes on to {onward}.")
    return Hint(
        SEARCH, reasons, frozenset(drawn[-1:]), frozenset(), path[len(drawn)], len(drawn) + 1
    )


def _mistake(board: Board, right: int, words: Wording, deadline: float) -> Hint:
    kept, cell = board.drawn[:right], board.drawn[right]
    clause = objection(board, kept, cell)
    if not clause:
        known = Knowledge(course_of(board), kept, deadline)
        try:
            known.suppose(edge(kept[-1], cell))
            clause = "no solution goes that way"
        except DeadEndError as dead_end:
            clause = f"in the end {failure(dead_end, words)}"
    why = sentence(
        f"the path cannot {'go on to' if kept else 'start at'} {words.cell(cell)}: {clause}"
    )
    answer = f"{why} Take it back to {words.cell(kept[-1])}." if kept else f"{why} Take it away."
    region = frozenset(board.drawn[max(right - 1, 0) :])
    cuts = (edge(kept[-1], cell),) if kept else ()
    step = Step(MISTAKE, titled(MISTAKE, why), titled(MISTAKE, answer), region, cuts=cuts)
    reasons = ("Check your path: it takes a wrong turn.", why, answer)
    return Hint(MISTAKE, reasons, region, frozenset(), cell, 0, (step,))
