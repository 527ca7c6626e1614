"""New puzzles that have exactly one solution.

Only whether solutions exist steers the choices, never which one the search finds first, so tuning
the search does not change the puzzle that a seed gives.
"""

from __future__ import annotations

from contextlib import suppress
from math import inf
from random import Random

from gridglance.solver.model.board import Board
from gridglance.solver.model.family import LEVELS
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.shapes import sides
from gridglance.solver.search.search import Search, find_solutions

ATTEMPTS = 20
"""Tries at reaching a level's number of givens. For hard fruit, four in five succeed.

Constraints make each try slow, and their markings set the level more than the givens do.
"""
BOLD_REMOVALS = 8
"""Givens that an expert puzzle may lose beyond those that propagation can do without."""
UNIQUENESS_STEPS = 2000
"""Choices after which a given is kept rather than proved needless."""


def puzzle_from(full: Board, level: str, random: Random) -> Board:
    """Empties cells down to the level's share, or as near as propagation alone can solve."""
    wanted = round(full.rules.given_shares[LEVELS.index(level)] * full.rules.cell_count)
    for _ in range(1 if full.rules.constraints else ATTEMPTS):
        board = _thinned(full, wanted, random)
        if sum(map(bool, board.cells)) == wanted:
            break
    return board


def bold_puzzle_from(full: Board, random: Random) -> Board:
    """A puzzle with one solution that propagation alone may not reach."""
    board, removed = _thinned(full, 0, random), 0
    givens = [cell for cell, symbol in enumerate(board.cells) if symbol]
    for cell in random.sample(givens, len(givens)):
        trial = board.with_symbol(cell, 0)
        if removed < BOLD_REMOVALS and is_unique(trial):
            board, removed = trial, removed + 1
    return board


def is_unique(board: Board) -> bool:
    """Whether a short search proves that a board which has a solution has no other."""
    with suppress(TimeoutError):
        return len(find_solutions(board, 2, inf, UNIQUENESS_STEPS)) < 2
    return False


def most_hemmed_in(free: set[int], size: int, random: Random) -> int:
    """Where to start the next cage, so that few cells are left alone."""
    shuffled = random.sample(sorted(free), len(free))
    return min(shuffled, key=lambda cell: len(free.intersection(sides(size)[cell])))


def full_board(rules: Rules, random: Random) -> Board:
    search = Search(rules, inf)
    state = search.state_of(Board(rules, (0,) * rules.cell_count))
    (witness,) = search.solutions(state, 1)
    for cell in range(rules.cell_count):
        for symbol in random.sample(range(1, rules.symbols + 1), rules.symbols):
            trial = search.filled(state, [(cell, symbol)])
            if found := [witness] if witness[cell] == symbol else search.solutions(trial, 1):
                state, witness = trial, found[0]
                break
    return Board(rules, witness)


def _thinned(full: Board, wanted: int, random: Random) -> Board:
    """Empties in turn each cell that plain propagation can spare, until `wanted` are left."""
    search, cells = Search(full.rules, inf, is_plain=True), list(full.cells)

    def given(state: int, some: list[int]) -> int:
        return search.filled(state, ((cell, cells[cell]) for cell in some if cells[cell]))

    def thin(some: list[int], others: int) -> None:
        """`others` is the state of all givens but these, so the halves share its propagation."""
        spare = len(cells) - cells.count(0) - wanted
        if search.is_full(others):
            for cell in some[: max(spare, 0)]:
                cells[cell] = 0
        elif spare > 0 and len(some) > 1:
            first, second = some[: len(some) // 2], some[len(some) // 2 :]
            thin(first, given(others, second))
            thin(second, given(others, first))

    order = random.sample(range(len(cells)), len(cells))
    thin(order, search.state_of(Board(full.rules, (0,) * len(cells))))
    return Board(full.rules, tuple(cells))
