"""Writes boards in the text format."""

from __future__ import annotations

from gridglance.solver.families import FAMILIES, family_of
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.choices import choices_for
from gridglance.solver.text.header_printing import box_line, marking_lines

SYMBOL_FORMS = ("digits", "letters", "emoji", "korean")

_SUDOKUWIKI = "https://www.sudokuwiki.org/sudoku.htm?bd="


def symbol_labels(rules: Rules, symbols: str = "digits") -> tuple[str, ...]:
    """The text of symbol 1, 2, ... in one of SYMBOL_FORMS; numbers where the puzzle lacks it."""
    if symbols not in SYMBOL_FORMS:
        raise GridglanceError(f"Symbols print as {', '.join(SYMBOL_FORMS)}, not as {symbols!r}.")
    spelling = rules.spellings.get(symbols) or rules.spellings.get("digits")
    return tuple(spelling or map(str, range(1, rules.symbols + 1)))


def format_board(board: Board, symbols: str = "digits") -> str:
    """One row a line, in aligned columns, with no final line break. It parses back to `board`."""
    rules = board.rules
    marks = _aligned_marks(board, symbol_labels(rules, symbols))
    rows = [
        " ".join(marks[start : start + rules.size]).rstrip()
        for start in range(0, rules.cell_count, rules.size)
    ]
    return "\n".join([*_headers(board), *rows])


def format_line(board: Board, symbols: str = "digits") -> str:
    """The symbols on one line, 0 for empty, as other programs take them, and nothing else."""
    labels = symbol_labels(board.rules, symbols)
    separator = " " if any(len(label) > 1 for label in labels) else ""
    texts = ("." if "0" in labels else "0", *labels)
    return separator.join(texts[symbol] for symbol in board.cells)


def sudokuwiki_link(board: Board) -> str:
    """The address that opens a classic 9x9 Sudoku in SudokuWiki's step-by-step solver."""
    if board.rules != choices_for().by_size[9][0]:
        raise GridglanceError("A link can be made only for a classic 9x9 Sudoku.")
    return _SUDOKUWIKI + format_line(board)


def _headers(board: Board) -> list[str]:
    """Only those without which the rows would be read as another board."""
    rules, choices = board.rules, choices_for()
    usual = choices.by_size.get(rules.size, (None,))[0]
    lines = []
    if family_of(rules) in FAMILIES and not (usual and usual.name == rules.name):
        lines.append(f"# puzzle: {rules.name}")
    # Sixteen rows of only 1 to 4 could be read as sixteen 4x4 boards.
    highest = max(board.cells) - rules.markings.from_zero
    looks_small = highest <= choices.size_by_cell_count.get(rules.size, -2)
    if rules.box and (not usual or rules.box != usual.box or looks_small):
        lines.append(box_line(rules.box))
    marks = board.notes, board.crossed, board.drawn
    return lines + marking_lines(rules.size, rules.symbols, rules.markings, *marks)


def _aligned_marks(board: Board, labels: tuple[str, ...]) -> list[str]:
    # Emoji and Hangul take two columns of a terminal, so a dot needs a space to line up.
    texts = ("." if labels[0].isascii() else ". ", *labels)
    marks = ["+" * (cell in board.entered) + texts[n] for cell, n in enumerate(board.cells)]
    if labels[0].isascii():
        width = max(map(len, labels)) + bool(board.entered)
        return [mark.rjust(width) for mark in marks]
    return [mark if mark[0] == "+" or not board.entered else f" {mark}" for mark in marks]
