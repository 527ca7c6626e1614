"""Rules, boards, search, hints, new puzzles and the text format. Standard library only."""

from gridglance.solver.board import Board, find_clashes
from gridglance.solver.decoding import decode_text
from gridglance.solver.errors import GridglanceError
from gridglance.solver.faults import find_mistakes, find_suspects
from gridglance.solver.game import Game, Verdict
from gridglance.solver.generator import LEVELS, new_puzzle
from gridglance.solver.hint import Hint
from gridglance.solver.hints import next_hint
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
from gridglance.solver.wording import cell_name

__all__ = [
    "FRUIT",
    "LEVELS",
    "SYMBOL_FORMS",
    "Board",
    "Game",
    "GridglanceError",
    "Group",
    "Hint",
    "Label",
    "Outcome",
    "Rules",
    "Verdict",
    "cell_name",
    "decode_text",
    "find_clashes",
    "find_mistakes",
    "find_suspects",
    "format_board",
    "format_label",
    "format_line",
    "new_puzzle",
    "next_hint",
    "parse_board",
    "parse_boards",
    "parse_label",
    "parse_symbol",
    "solve",
    "sudoku_rules",
    "sudokuwiki_link",
    "symbol_labels",
]
