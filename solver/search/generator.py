"""New puzzles that have exactly one solution and need no guess."""

from __future__ import annotations

from math import inf
from random import Random

from gridglance.solver.model.board import Board
from gridglance.solver.model.family import LEVELS
from gridglance.solver.model.rules import Rules
from gridglance.solver.search.search import find_solutions, needs_no_guess

ATTEMPTS = 20
"""Tries at reaching a level's number of givens. For hard fruit, four in five succeed."""


def new_board(rules: Rules, level: str, random: Random) -> Board:
    """A puzzle at one of LEVELS.

    Only whether solutions exist steers the choices, never which one the search finds first, so
    tuning the search does not change the puzzle that a seed gives.
    """
    return puzzle_from(full_board(rules, random), level, random)


def puzzle_from(full: Board, level: str, random: Random) -> Board:
    """Empties cells of a finished board down to the level's share, or as near as it can."""
    wanted = round(full.rules.given_shares[LEVELS.index(level)] * full.rules.cell_count)
    for _ in range(ATTEMPTS):
        board = _thinned(full, wanted, random)
        if sum(map(bool, board.cells)) == wanted:
            break
    return board


def full_board(rules: Rules, random: Random) -> Board:
    board = Board(rules, (0,) * rules.cell_count)
    (witness,) = find_solutions(board, 1, inf)
    for cell in range(rules.cell_count):
        for symbol in random.sample(range(1, rules.symbols + 1), rules.symbols):
            trial = board.with_symbol(cell, symbol)
            if found := [witness] if witness[cell] == symbol else find_solutions(trial, 1, inf):
                board, witness = trial, found[0]
                break
    return board


def _thinned(board: Board, wanted: int, random: Random) -> Board:
    cells = random.sample(range(len(board.cells)), len(board.cells))
    givens = len(cells)
    for cell in cells:
        trial = board.with_symbol(cell, 0)
        if givens > wanted and needs_no_guess(trial):
            board, givens = trial, givens - 1
    return board
