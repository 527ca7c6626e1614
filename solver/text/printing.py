"""Writes boards in the text format."""

from __future__ import annotations

from gridglance.solver.families import PUZZLES
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.passages import SIZE_BY_CELL_COUNT

SYMBOL_FORMS = ("digits", "letters", "emoji", "korean")

_SUDOKUWIKI = "https://www.sudokuwiki.org/sudoku.htm?bd="


def symbol_labels(rules: Rules, symbols: str = "digits") -> tuple[str, ...]:
    """The text of symbol 1, 2, ... in one of SYMBOL_FORMS; numbers where the puzzle lacks it."""
    if symbols not in SYMBOL_FORMS:
        raise GridglanceError(f"Symbols print as {', '.join(SYMBOL_FORMS)}, not as {symbols!r}.")
    return tuple(rules.spellings.get(symbols) or map(str, range(1, rules.symbols + 1)))


def format_board(board: Board, symbols: str = "digits") -> str:
    """One row a line, in aligned columns, with no final line break. It parses back to `board`."""
    rules = board.rules
    marks = _aligned_marks(board, symbol_labels(rules, symbols))
    rows = [
        " ".join(marks[start : start + rules.size]).rstrip()
        for start in range(0, rules.cell_count, rules.size)
    ]
    # Sixteen rows of only 1 to 4 could be read as sixteen 4x4 boards.
    looks_small = max(board.cells) <= SIZE_BY_CELL_COUNT.get(rules.size, -1)
    if rules.box and (rules != PUZZLES.get(rules.size) or looks_small):
        rows.insert(0, box_line(rules.box))
    return "\n".join(rows)


def format_line(board: Board, symbols: str = "digits") -> str:
    """The board on one line, 0 for empty, as other programs take it: entries are not marked."""
    labels = symbol_labels(board.rules, symbols)
    separator = " " if any(len(label) > 1 for label in labels) else ""
    return separator.join(labels[symbol - 1] if symbol else "0" for symbol in board.cells)


def sudokuwiki_link(board: Board) -> str:
    """The address that opens a 9x9 Sudoku in SudokuWiki's step-by-step solver."""
    if board.rules != PUZZLES[9]:
        raise GridglanceError("A link can be made only for a 9x9 Sudoku.")
    return _SUDOKUWIKI + format_line(board)


def box_line(box: tuple[int, int]) -> str:
    return f"# box: {box[0]}x{box[1]}"


def _aligned_marks(board: Board, labels: tuple[str, ...]) -> list[str]:
    # Emoji and Hangul take two columns of a terminal, so a dot needs a space to line up.
    texts = ("." if labels[0].isascii() else ". ", *labels)
    marks = ["+" * (cell in board.entered) + texts[n] for cell, n in enumerate(board.cells)]
    if labels[0].isascii():
        width = max(map(len, labels)) + bool(board.entered)
        return [mark.rjust(width) for mark in marks]
    return [mark if mark[0] == "+" or not board.entered else f" {mark}" for mark in marks]
