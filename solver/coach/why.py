"""Why one of the player's entries or crosses is wrong."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from gridglance.solver.coach.stepping import players_position, repertoire_of
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Deduction, Finder, Scene
from gridglance.solver.deduce.easiest import after, needed_only, solve_by_easiest
from gridglance.solver.deduce.narration import told_alone
from gridglance.solver.deduce.reasoning import MOST_STEPS
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.deduce.techniques.guess import Guess
from gridglance.solver.deduce.techniques.what_if import find_what_ifs
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import MISTAKE, Hint, Step
from gridglance.solver.model.play import TIME_LIMIT
from gridglance.solver.model.wording import Wording, broken_rule, titled
from gridglance.solver.play import find_mistakes, next_hint

SHORT_ENOUGH = 2
"""Steps. For a longer contradiction, one from further on in the solve is looked for."""


def why_wrong(
    board: Board,
    cell: int | None = None,
    names: Sequence[str] | None = None,
    time_limit: float = TIME_LIMIT,
    *,
    colours: Sequence[str] = (),
) -> Hint | None:
    """The hint for a mistake, with steps that lead from it to the shortest contradiction found.

    With no `cell`, it is the mistake that a hint would name. None if there is no such mistake.
    """
    deadline, words = monotonic() + time_limit, Wording(board.rules, names, colours)
    repertoire, mistakes = repertoire_of(board.rules), find_mistakes(board, time_limit)
    asked = _without(board, mistakes - {cell}) if cell in mistakes else board
    hint = next_hint(asked, names, time_limit, colours=colours)
    if not hint or hint.technique != MISTAKE or hint.cell is None or cell not in (None, hint.cell):
        return None
    cell, symbol = hint.cell, board.cells[hint.cell]
    if repertoire is None or (symbol and broken_rule(asked, cell, symbol, words)):
        return hint
    steps: list[Step] = []
    with suppress(TimeoutError):
        if start := players_position(_without(board, {*mistakes, cell}), deadline):
            candidate = start.graph.candidate(cell, symbol or hint.value or 1)
            for argument in _arguments(start, repertoire, candidate):
                told = _told(start, argument, words)
                steps = min(filter(None, (steps, told)), key=len)
                # Each later argument starts by filling at least the cells that this one does.
                if len(steps) <= max(SHORT_ENOUGH, sum(bool(step.places) for step in told)):
                    break
    if not 0 < len(steps) <= MOST_STEPS:
        return hint
    what = f"your {words.name(symbol)}" if symbol else "your cross"
    verdict = titled(MISTAKE, f"So take {what} out of {words.cell(cell)}.")
    removes = ((cell, symbol),) if symbol else ()
    steps.append(
        replace(hint.steps[0], outline=verdict, reason=verdict, removes=removes, places=())
    )
    outline, reason = ("\n".join(step.at(level).reason for step in steps) for level in (2, 3))
    return replace(hint, reasons=(hint.reasons[0], outline, reason), steps=tuple(steps))


def _without(board: Board, cells: Iterable[int]) -> Board:
    """Less its notes too, since a wrong entry may have led to wrong ones."""
    for cell in cells:
        board = board.with_symbol(cell, 0).with_cross(cell, False)
    return replace(board, notes={})


def _arguments(
    start: Position, repertoire: Repertoire, candidate: int
) -> Iterator[list[Deduction]]:
    """Ways to settle the candidate: each some of the solve, and then a what-if or its own step."""
    way: list[tuple[Position, Deduction]] = []
    solve, position = solve_by_easiest(start, repertoire), start
    while position.open >> candidate & 1:
        if found := _contradiction(position, repertoire, candidate, is_thorough=not way):
            yield needed_only([*way, (position, found)], 1 << candidate)
        way.append(next(solve))
        if isinstance(way[-1][1], Guess) or len(way) > MOST_STEPS:
            return
        position = after(*way[-1])
    yield needed_only(way, 1 << candidate)


def _contradiction(
    start: Position, repertoire: Repertoire, candidate: int, *, is_thorough: bool
) -> Deduction | None:
    """The easiest what-if against a false candidate. A thorough one follows every technique."""
    if start.solution >> candidate & 1:
        return None
    position = start.without(0)
    # A what-if tries only what is not known to be safe, and must not lean on a unique solution
    # once it supposes something false.
    position.safe, position.is_unique = ~(1 << candidate), False

    def finders(first: Grade, last: Grade) -> list[Finder]:
        grades = map(Grade, range(first, last + 1))
        return [find for grade in grades for find in repertoire.eliminations.get(grade, ())]

    found = [step for find in finders(Grade.WHAT_IF, Grade.LONG_WHAT_IF) for step in find(position)]
    for hardest in (Grade.BASIC, Grade.PATTERN, Grade.CHAIN) if is_thorough else ():
        if not found or hardest == Grade.BASIC:
            found += find_what_ifs(position, helpers=finders(Grade.BASIC, hardest))
    return min(found, key=lambda step: step.effort, default=None)


def _told(start: Position, deductions: Iterable[Deduction], words: Wording) -> list[Step]:
    steps: list[Step] = []
    position = start
    for deduction in deductions:
        noted = start.plain & ~start.open & position.plain
        step = told_alone(deduction, Scene(words, position, noted))
        steps += step.parts or [step]
        position = after(position, deduction)
    return steps
