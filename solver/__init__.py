"""Rules, boards, search, hints, new puzzles and the text format. Standard library only."""

from gridglance.solver.deduce.next_step import next_hint
from gridglance.solver.families import FRUIT, sudoku_rules
from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.rules import Group, Rules
from gridglance.solver.model.wording import cell_name
from gridglance.solver.play import Game, Verdict
from gridglance.solver.search.faults import find_mistakes, find_suspects
from gridglance.solver.search.generator import LEVELS, new_puzzle
from gridglance.solver.search.search import Outcome, solve
from gridglance.solver.text.decoding import decode_text
from gridglance.solver.text.labels import Label, format_label, parse_label
from gridglance.solver.text.parsing import parse_board, parse_boards, parse_symbol
from gridglance.solver.text.printing import (
    SYMBOL_FORMS,
    format_board,
    format_line,
    sudokuwiki_link,
    symbol_labels,
)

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
