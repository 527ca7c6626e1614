"""Rules, boards, search, hints, new puzzles and the text format. Standard library only."""

from gridglance.solver.board import Board, find_clashes
from gridglance.solver.errors import GridglanceError
from gridglance.solver.puzzles import FRUIT, sudoku_rules
from gridglance.solver.rules import Group, Rules
from gridglance.solver.search import Outcome, solve

__all__ = [
    "FRUIT",
    "Board",
    "GridglanceError",
    "Group",
    "Outcome",
    "Rules",
    "find_clashes",
    "solve",
    "sudoku_rules",
]
