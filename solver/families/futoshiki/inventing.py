"""New Futoshiki puzzles: put signs on a Latin square, then take away the clues it can spare."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from gridglance.solver.deduce.reach import Level
from gridglance.solver.deduce.repertoire import Grade
from gridglance.solver.families.futoshiki.rules import build
from gridglance.solver.families.futoshiki.techniques import REPERTOIRE, SIGNS
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import UNMARKED, Inequality, Markings
from gridglance.solver.model.play import Order
from gridglance.solver.model.rules import side_by_side
from gridglance.solver.search.generator import full_board, is_unique
from gridglance.solver.search.search import needs_no_guess

Clue = int | Inequality
"""A cell whose number is given, or a sign."""

SIGN_SHARE = 0.45
"""Of the edges, those that have a sign at first."""
EASY_GIVENS = 0.25
"""Of the cells, those that stay filled in an easy puzzle."""
BEYOND_SIGNS = {
    "hard": (Level(REPERTOIRE, Grade.BASIC), Level(SIGNS, Grade.BASIC)),
    "expert": (Level(REPERTOIRE, Grade.CHAIN), Level(REPERTOIRE, Grade.BASIC)),
}
"""The techniques that finish a level's puzzles, and those that do not."""
FURTHER_REMOVALS = 3
"""Clues that such a puzzle loses at least, if it can, beyond those that signs can do without."""


def invent(order: Order, play: Filling) -> Board:
    random = order.random
    while True:
        solution = full_board(build(order.size, UNMARKED), random).cells
        clues = _enough_for_signs(solution, order)
        if order.level not in BEYOND_SIGNS:
            return _board(clues, solution, order.size)
        if board := _beyond_signs(clues, solution, order):
            return board


def _enough_for_signs(solution: Sequence[int], order: Order) -> list[Clue]:
    size, random, is_easy = order.size, order.random, order.level == "easy"
    edges = random.sample(side_by_side(size), round(SIGN_SHARE * 2 * size * (size - 1)))
    signs = [Inequality(*sorted(edge, key=solution.__getitem__)) for edge in edges]
    givens = random.sample(range(len(solution)), len(solution))
    clues: list[Clue] = [*givens, *signs]
    # Givens go first, since a Futoshiki should rest on its signs.
    for clue in givens[round(EASY_GIVENS * len(givens)) :] if is_easy else clues[:]:
        fewer = [own for own in clues if own != clue]
        if needs_no_guess(_board(fewer, solution, size)):
            clues = fewer
    return clues


def _beyond_signs(clues: list[Clue], solution: Sequence[int], order: Order) -> Board | None:
    (own, below), removed, found = BEYOND_SIGNS[order.level], 0, None
    for clue in order.random.sample(clues, len(clues)):
        fewer = [other for other in clues if other != clue]
        board = _board(fewer, solution, order.size)
        if is_unique(board) and own.finishes(board, solution):
            clues, removed = fewer, removed + 1
            if found or not below.finishes(board, solution):
                found = board
                if removed >= FURTHER_REMOVALS:
                    break
    return found


def _board(clues: Collection[Clue], solution: Sequence[int], size: int) -> Board:
    signs = tuple(clue for clue in clues if isinstance(clue, Inequality))
    cells = tuple(number * (cell in clues) for cell, number in enumerate(solution))
    return Board(build(size, Markings(inequalities=signs)), cells)
