"""Asking the solver about the many boards that one reading might be."""

from __future__ import annotations

from functools import lru_cache

from gridglance.solver import Board, Outcome, solve

TRIAL_SECONDS = 2


def try_solving(board: Board) -> Outcome:
    """The outcome of the board's givens."""
    return _outcome(Board(board.rules, board.givens.cells))


def is_proper(board: Board) -> bool:
    return try_solving(board).status == "solved"


@lru_cache(maxsize=64)
def _outcome(givens: Board) -> Outcome:
    return solve(givens, time_limit=TRIAL_SECONDS)
