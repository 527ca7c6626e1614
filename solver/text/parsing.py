"""Reads typed boards. docs/text-format.md describes the forms."""

from __future__ import annotations

from gridglance.solver.families import PUZZLES
from gridglance.solver.families.sudoku import sudoku_rules
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.decoding import plain_lines
from gridglance.solver.text.passages import (
    SIZE_BY_CELL_COUNT,
    BoxLine,
    Line,
    find_boards,
    find_box_lines,
)
from gridglance.solver.text.spelling import EMPTY_MARKS, alphabet_spelling, bare, usual_spelling

_HEXADECIMAL_DIGITS = 16


def parse_boards(source: str | bytes) -> list[Board]:
    """Every board in a text, or in the bytes of a text file; at least one.

    Raises GridglanceError, with the line and the cause, for anything else.
    """
    lines = plain_lines(source)
    box_lines = list(find_box_lines(lines))
    found = list(find_boards(lines, {line.size for line in box_lines}))
    if not found:
        raise GridglanceError(
            "The text holds no board: type one row a line, with 0 or . for an empty cell."
        )
    unused = box_lines[::-1]
    rules_by_size = dict(PUZZLES)
    boards = []
    for rows in found:
        size = SIZE_BY_CELL_COUNT[len(rows) * len(rows[0].marks)]
        # A box line may also follow a lone board.
        while unused and (unused[-1].number <= rows[-1].number or len(found) == 1):
            rules_by_size[size] = _boxed_rules(size, unused.pop())
        boards.append(_board(rules_by_size[size], rows))
    return boards


def parse_board(source: str | bytes) -> Board:
    """The one board in a text. Raises GridglanceError if there are none or several."""
    boards = parse_boards(source)
    if len(boards) > 1:
        raise GridglanceError(f"The text holds {len(boards)} boards, where one is needed.")
    return boards[0]


def parse_symbol(text: str, rules: Rules) -> int:
    """One symbol in any of its typed forms, such as "7", "b", "🍇" or "grape"; 0 for empty."""
    mark = "".join(plain_lines(text)).strip()
    symbol = usual_spelling(rules).get(mark.upper())
    if symbol is None or not mark:
        raise GridglanceError(f"{mark!r} is not a symbol of {_describe(rules)}.")
    return symbol


def _boxed_rules(size: int, line: BoxLine) -> Rules:
    high, wide = line.shape
    if not PUZZLES[size].box or line.size != size or min(high, wide) < 2:
        raise GridglanceError(
            f"Line {line.number} gives boxes of {high}x{wide}, "
            f"which do not fit the {size}x{size} {PUZZLES[size].name} puzzle."
        )
    return sudoku_rules(size, line.shape)


def _board(rules: Rules, rows: list[Line]) -> Board:
    spelling = _spelling(rules, rows)
    cells: list[int] = []
    entered = set()
    for number, marks in rows:
        for mark in marks:
            symbol = spelling.get(bare(mark))
            if symbol is None:
                raise GridglanceError(
                    f"Line {number} has {mark!r}, which is neither an empty cell (0 or .) "
                    f"nor a symbol of {_describe(rules)}."
                )
            if mark.startswith("+"):
                if not symbol:
                    raise GridglanceError(f"Line {number} has a + with no symbol after it.")
                entered.add(len(cells))
            cells.append(symbol)
    return Board(rules, tuple(cells), frozenset(entered))


def _spelling(rules: Rules, rows: list[Line]) -> dict[str, int]:
    """A is 10, unless the board has only letters and some are too late for that."""
    used = {bare(mark) for line in rows for mark in line.marks}
    usual, alphabet = usual_spelling(rules), alphabet_spelling(rules)
    if not used <= usual.keys() and used <= alphabet.keys():
        return alphabet
    zero_may_be_a_symbol = "0" in used and len(used & EMPTY_MARKS) > 1 and not used & {"G", "16"}
    if rules.symbols == _HEXADECIMAL_DIGITS and zero_may_be_a_symbol:
        number = next(line.number for line in rows if "0" in map(bare, line.marks))
        raise GridglanceError(
            f"Line {number} has 0 beside other empty cells, as if the symbols ran from 0 to F: "
            "write G for that symbol, since 0 means empty."
        )
    return usual


def _describe(rules: Rules) -> str:
    return f"the {rules.size}x{rules.size} {rules.name} puzzle (1 to {rules.symbols})"
