"""The easiest deduction from a position, and a whole solve made of those."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from gridglance.solver.deduce.bits import members
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Deduction, Elimination, Placement
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.deduce.techniques.guess import Guess

LEAST_EFFORT = {Grade.BASIC: 4.0, Grade.PATTERN: 8.0}
"""A placement up to this effort is taken without a look at the grade. It is a little more than
the grade's easiest, since a filled cell is worth more than a note rubbed out."""


def easiest(position: Position, repertoire: Repertoire, hardest: Grade) -> Deduction | None:
    """None where the techniques up to `hardest` find nothing. Raises TimeoutError."""

    def ease(step: Deduction) -> tuple[float, int]:
        removed = step.removes & position.open if isinstance(step, Elimination) else 0
        return step.effort, -removed.bit_count()

    found: list[Deduction] = [*repertoire.find_placements(position)]
    for grade in map(Grade, range(hardest + 1)):
        if found and min(step.effort for step in found) <= LEAST_EFFORT.get(grade, float("inf")):
            break
        eliminations: list[Elimination] = []
        for find in repertoire.eliminations.get(grade, ()):
            position.check_time()
            eliminations += (step for step in find(position) if step.removes & position.open)
        if eliminations:
            return min([*found, *eliminations], key=ease)
    return min(found, key=ease, default=None)


def after(position: Position, deduction: Deduction) -> Position:
    if isinstance(deduction, Elimination):
        return position.without(deduction.removes)
    assert isinstance(deduction, Placement)
    return position.with_true(deduction.candidate)


def easiest_or_guess(position: Position, repertoire: Repertoire) -> Deduction:
    # Where there are several solutions there is mostly nothing to find, so do not search long.
    hardest = max(Grade) if position.is_unique else Grade.WHAT_IF
    with suppress(TimeoutError):
        if found := easiest(position, repertoire, hardest):
            return found
    cell = position.graph.cell
    candidate = min(
        members(position.solution & position.open), key=lambda c: position.at(cell(c)).bit_count()
    )
    return Guess(0, candidate)


def solve_by_easiest(
    position: Position, repertoire: Repertoire
) -> Iterator[tuple[Position, Deduction]]:
    """Each deduction to the end, with the position in which it is the easiest."""
    while position.solution & position.open:
        deduction = easiest_or_guess(position, repertoire)
        yield position, deduction
        position = after(position, deduction)


def needed_only(solve: Sequence[tuple[Position, Deduction]], needed: int = 0) -> list[Deduction]:
    """The solve less the eliminations on which no placement rests, nor the loss of `needed`."""
    kept = []
    for position, deduction in reversed(solve):
        if isinstance(deduction, Elimination):
            if not deduction.removes & position.open & needed:
                continue
            needed &= ~deduction.removes
        kept.append(deduction)
        # What the filled cells rule out by then needs no elimination.
        needed |= deduction.premises & position.plain
    return kept[::-1]
