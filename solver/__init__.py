"""Rules, boards, search, hints, new puzzles and the text format. Standard library only."""

from importlib import import_module
from typing import TYPE_CHECKING

from gridglance.solver.families import FAMILIES, family_named, family_of
from gridglance.solver.families.fruit import FRUIT
from gridglance.solver.families.sudoku import sudoku_rules
from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.family import LEVELS, Family
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.markings import Cage, Inequality, Markings, MathCage, Sign, Wall
from gridglance.solver.model.outcome import Outcome, Verdict
from gridglance.solver.model.rules import Group, Rules
from gridglance.solver.model.wording import cell_name
from gridglance.solver.play import (
    Game,
    as_meant,
    find_mistakes,
    find_suspects,
    find_undecided,
    is_finished,
    new_puzzle,
    next_hint,
    solve,
    take_hint,
)

if TYPE_CHECKING:
    from gridglance.solver.text.decoding import decode_text
    from gridglance.solver.text.json_form import board_from_json, board_to_json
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
    "FAMILIES",
    "FRUIT",
    "LEVELS",
    "SYMBOL_FORMS",
    "Board",
    "Cage",
    "Family",
    "Game",
    "GridglanceError",
    "Group",
    "Hint",
    "Inequality",
    "Label",
    "Markings",
    "MathCage",
    "Outcome",
    "Rules",
    "Sign",
    "Verdict",
    "Wall",
    "as_meant",
    "board_from_json",
    "board_to_json",
    "cell_name",
    "decode_text",
    "family_named",
    "family_of",
    "find_clashes",
    "find_mistakes",
    "find_suspects",
    "find_undecided",
    "format_board",
    "format_label",
    "format_line",
    "is_finished",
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
    "take_hint",
]

_TEXT_MODULES = {
    "decoding": ("decode_text",),
    "json_form": ("board_from_json", "board_to_json"),
    "labels": ("Label", "format_label", "parse_label"),
    "parsing": ("parse_board", "parse_boards", "parse_symbol"),
    "printing": ("SYMBOL_FORMS", "format_board", "format_line", "sudokuwiki_link", "symbol_labels"),
}
"""Their names load on first use, since answering a screenshot needs no parser."""


def __getattr__(name: str) -> object:
    for module, names in _TEXT_MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.text.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
