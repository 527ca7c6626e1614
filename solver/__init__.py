"""Rules, boards, search, hints, new puzzles and the text format. Standard library only."""

from gridglance.solver.board import Board, find_clashes
from gridglance.solver.decoding import decode_text
from gridglance.solver.errors import GridglanceError
from gridglance.solver.labels import Label, format_label, parse_label
from gridglance.solver.parsing import parse_board, parse_boards, parse_symbol
from gridglance.solver.printing import (
    SYMBOL_FORMS,
    format_board,
    format_line,
    sudokuwiki_link,
    symbol_labels,
)
from gridglance.solver.puzzles import FRUIT, sudoku_rules
from gridglance.solver.rules import Group, Rules
from gridglance.solver.search import Outcome, solve

__all__ = [
    "FRUIT",
    "SYMBOL_FORMS",
    "Board",
    "GridglanceError",
    "Group",
    "Label",
    "Outcome",
    "Rules",
    "decode_text",
    "find_clashes",
    "format_board",
    "format_label",
    "format_line",
    "parse_board",
    "parse_boards",
    "parse_label",
    "parse_symbol",
    "solve",
    "sudoku_rules",
    "sudokuwiki_link",
    "symbol_labels",
]
