"""New puzzles with exactly one solution."""

from __future__ import annotations

from math import inf
from random import Random

from gridglance.solver.board import Board
from gridglance.solver.errors import GridglanceError
from gridglance.solver.puzzles import FRUIT, sudoku_rules
from gridglance.solver.rules import Rules
from gridglance.solver.search import find_solutions

LEVELS = ("easy", "medium", "hard")


def new_puzzle(
    puzzle: str | Rules = "sudoku", level: str = "medium", seed: int | None = None
) -> Board:
    """A puzzle of the given kind: "sudoku" (9x9), "fruit", or any rules.

    The same seed gives the same puzzle. Only whether solutions exist steers the choices, never
    which one the search finds first, so tuning the search does not change the puzzles.
    """
    rules = (
        {"sudoku": sudoku_rules(9), "fruit": FRUIT}.get(puzzle)
        if isinstance(puzzle, str)
        else puzzle
    )
    if rules is None:
        raise GridglanceError(f"The puzzle must be sudoku or fruit, not {puzzle!r}.")
    if level not in LEVELS:
        raise GridglanceError(f"The level must be easy, medium or hard, not {level!r}.")
    wanted = round(rules.given_shares[LEVELS.index(level)] * rules.cell_count)
    random = Random(seed)
    return _thinned(_full_board(rules, random), wanted, random)


def _full_board(rules: Rules, random: Random) -> Board:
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
        if givens > wanted and len(find_solutions(trial, 2, inf)) == 1:
            board, givens = trial, givens - 1
    return board
