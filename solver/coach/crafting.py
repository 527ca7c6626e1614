"""Makes one technique the hardest step of a puzzle, by adding and taking away givens."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import inf
from random import Random

from gridglance.solver.coach.stepping import players_position, repertoire_of
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Deduction
from gridglance.solver.deduce.easiest import after, easiest
from gridglance.solver.deduce.repertoire import Grade
from gridglance.solver.model.board import Board
from gridglance.solver.search.search import find_solutions

Solve = list[tuple[Position, Deduction]]

SINGLES = 1.9
"""The effort that no placement of a repertoire's first finder exceeds."""
LEAST_EFFORTS = {
    **{Grade.BASIC: 0, Grade.PATTERN: 6, Grade.CHAIN: 11},
    **{Grade.FORCING: 18, Grade.WHAT_IF: 60},
}
"""For a step that is easier than this, a grade need not be searched."""
MOST_EASED = 17.0
"""An effort. Harder steps are slow to look for again and again, and often the hardest anyway."""


def solve_up_to(start: Position, effort: float = inf, until: str = "") -> Solve:
    """The easiest steps in turn, up to the first that is harder or is of the technique `until`."""
    repertoire, position, solve = repertoire_of(start.rules), past_singles(start, effort), []
    hardest = max(grade for grade, least in LEAST_EFFORTS.items() if least <= effort)
    while repertoire and position.solution & position.open:
        step = easiest(position, repertoire, hardest)
        if step is None or step.effort > effort:
            break
        solve.append((position, step))
        if step.technique == until:
            break
        position = past_singles(after(position, step), effort)
    return solve


def peaks_at(board: Board, technique: str, effort: float, deadline: float = inf) -> bool:
    """Whether steps of up to `effort` solve it, the hardest of them being of `technique`."""
    start = players_position(board, deadline)
    if not (start and start.is_unique and (solve := solve_up_to(start, effort))):
        return False
    hardest = max((step for _, step in solve), key=lambda step: step.hardness)
    end = past_singles(after(*solve[-1]), effort)
    return hardest.technique == technique and not end.solution & end.open


def past_singles(position: Position, effort: float) -> Position:
    """On the way to a harder step, the order of the singles does not matter."""
    repertoire = repertoire_of(position.rules)
    while repertoire and SINGLES < effort < inf:
        if not (found := {step.candidate for step in repertoire.placements[0](position)}):
            break
        position = reduce(Position.with_true, found, position)
    return position


def eased(
    board: Board,
    solution: Sequence[int],
    technique: str,
    effort: float,
    random: Random,
    deadline: float = inf,
) -> Board | None:
    """Adds givens that leave the first step of `technique` in place, until it is the hardest.

    `board` may have further solutions. Raises TimeoutError.
    """

    def comes_to_it(trial: Board) -> bool:
        start = Position(trial, [solution], deadline)
        start.is_unique = not rivals
        solve = solve_up_to(start, effort, technique)
        return bool(solve) and solve[-1][1].technique == technique

    def other_solutions(trial: Board) -> list[tuple[int, ...]]:
        return [own for own in find_solutions(trial, 2, deadline) if own != tuple(solution)]

    rivals = other_solutions(board)
    if peaks_at(board, technique, effort, deadline):
        return board
    if board.rules.leaves_blanks or effort > MOST_EASED or not comes_to_it(board):
        return None
    untried = [cell for cell, symbol in enumerate(board.cells) if not symbol]
    random.shuffle(untried)
    # Givens that end other solutions come first, while the board has room for them.
    while cells := [cell for cell in untried if not rivals or rivals[0][cell] != solution[cell]]:
        untried.remove(cells[0])
        if comes_to_it(trial := board.with_symbol(cells[0], solution[cells[0]])):
            board, rivals = trial, rivals and other_solutions(trial)
            if not rivals and peaks_at(board, technique, effort, deadline):
                return board
    return None


def from_a_solve(
    board: Board, solve: Solve, technique: str, random: Random, deadline: float = inf
) -> Board | None:
    """`board` with more givens, so that a step of its solve is the hardest. Raises TimeoutError."""
    uses = [index for index, (_, step) in enumerate(solve) if step.technique == technique]
    if not uses:
        return None
    # A hidden single in a line is a little harder than one in a box, and as welcome.
    effort = max(solve[index][1].effort for index in uses) + 0.05
    harder = [index for index, (_, step) in enumerate(solve) if step.effort > effort]
    first = next((index for index in uses if index > max(harder, default=-1)), uses[0])
    original, position, solution = board, solve[first][0], [0] * len(board.cells)
    for cell, symbol in position.graph.spelt(position.solution):
        solution[cell] = symbol
    if harder and harder[0] < first and not board.rules.leaves_blanks:
        for cell, symbol in position.graph.spelt(position.true):
            board = board.with_symbol(cell, symbol)
    found = eased(board, solution, technique, effort, random, deadline)
    return found and thinned(found, original, technique, effort, random, deadline)


def thinned(
    board: Board, base: Board, technique: str, effort: float, random: Random, deadline: float = inf
) -> Board:
    """Less each given that `base` lacks, and without which the technique stays the hardest."""
    added = [cell for cell, symbol in enumerate(board.cells) if symbol and not base.cells[cell]]
    for cell in random.sample(added, len(added)):
        if peaks_at(trial := board.with_symbol(cell, 0), technique, effort, deadline):
            board = trial
    return board
