"""Reads typed boards. docs/text-format.md describes the forms."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from gridglance.solver.board import Board
from gridglance.solver.decoding import plain_lines
from gridglance.solver.errors import GridglanceError
from gridglance.solver.puzzles import PUZZLES, sudoku_rules
from gridglance.solver.rules import Rules
from gridglance.solver.scanning import EMPTY_MARKS, comment_of, header_of, is_ruler, marks_of

ROW_LIKENESS = 0.75
"""Share of a line's marks that must be cells for it to be a row, if a faulty one, not a title."""
LONGEST_LINE = 4096
"""Characters. A whole 16x16 board, quoted and spaced, takes under half of this."""

_ALPHABET = "ABCDEFGHIJKLMNOP"
_SIZE_BY_CELL_COUNT = {size * size: size for size in PUZZLES}
_DATE_OR_TIME = re.compile(r"\b\d{4}([-/.]) ?\d\d?\1 ?\d\d?\b(?!\.\S)|\d\d?/\d\d?/\d{4}|\d:\d\d")
_BOX = re.compile(r"([0-9]{1,2})\s*[x\u00d7*]\s*([0-9]{1,2})", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    marks: list[str]


class _BoxLine(NamedTuple):
    number: int
    shape: tuple[int, int]


def parse_boards(source: str | bytes) -> list[Board]:
    """Every board in a text, or in the bytes of a text file; at least one.

    Raises GridglanceError, with the line and the cause, for anything else.
    """
    lines = plain_lines(source)
    box_lines = list(_box_lines(lines))
    boards = []
    for passage in _passages(lines):
        for rows in _split_into_boards(passage, box_lines):
            boards.append(_board(rows, box_lines, is_first=not boards))
    if not boards:
        raise GridglanceError(
            "The text holds no board: type one row a line, with 0 or . for an empty cell."
        )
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
    symbol = _symbols_by_mark(rules).get(mark.upper())
    if symbol is None or not mark:
        raise GridglanceError(f"{mark!r} is not a symbol of {_describe(rules)}.")
    return symbol


def _box_lines(lines: list[str]) -> Iterator[_BoxLine]:
    for number, line in enumerate(lines, 1):
        key, value = header_of(line) or ("", "")
        if key == "box":
            shape = _BOX.fullmatch(value)
            if not shape:
                raise GridglanceError(
                    f"Line {number} should give a box's rows and columns, as in '# box: 2x3'."
                )
            yield _BoxLine(number, (int(shape[1]), int(shape[2])))


def _passages(lines: list[str]) -> Iterator[list[_Line]]:
    """Runs of rows that no title breaks. Comments, rulers and blank lines break none."""
    passage: list[_Line] = []
    for number, text in enumerate(lines, 1):
        if comment_of(text) is not None or is_ruler(text):
            continue
        if len(text) > LONGEST_LINE:
            raise GridglanceError(f"Line {number} is too long to be a row or a board.")
        marks = marks_of(text)
        if marks and not _is_title(text, marks):
            passage.append(_Line(number, marks))
        elif marks and passage:
            yield passage
            passage = []
    if passage:
        yield passage


def _is_title(text: str, marks: list[str]) -> bool:
    filled = [mark.removeprefix("+") for mark in marks if mark]
    rules = PUZZLES.get(_SIZE_BY_CELL_COUNT.get(len(marks), len(marks)))
    if not filled:
        return False
    if rules and all(_is_known(mark, rules) for mark in filled):
        return False
    if _DATE_OR_TIME.search(text) and len(filled) < min(_SIZE_BY_CELL_COUNT):
        return True
    if len(marks) < min(PUZZLES) - 1:
        return True
    # Letters are symbols in some boards, so only a word gives them away.
    prose = sum(len(word) for word in re.findall(r"[^\W\d_]{2,}", text) if not _is_spelt(word))
    strange = sum(not mark.isalnum() and not _is_spelt(mark) for mark in filled)
    return prose + strange > (1 - ROW_LIKENESS) * len(filled)


def _is_known(mark: str, rules: Rules) -> bool:
    return mark.upper() in _symbols_by_mark(rules) or mark.upper() in _alphabet_of(rules)


def _is_spelt(word: str) -> bool:
    """Whether `word` could be a run of one puzzle's cells."""
    return not (len(word) > 1 and word.istitle()) and any(
        all(character in _symbols_by_mark(rules) for character in word.upper())
        for rules in PUZZLES.values()
    )


def _split_into_boards(passage: list[_Line], box_lines: list[_BoxLine]) -> Iterator[list[_Line]]:
    passage = _without_padding(passage)
    runs = [list(run) for _, run in groupby(passage, lambda line: len(line.marks))]
    for run in runs:
        width = len(run[0].marks)
        if _holds_whole_boards(run, box_lines):
            yield from ([line] for line in run)
        elif width in PUZZLES and len(run) % width == 0:
            yield from (run[start : start + width] for start in range(0, len(run), width))
        else:
            raise GridglanceError(_shape_fault(run, passage))


def _without_padding(passage: list[_Line]) -> list[_Line]:
    """Drops the empty fields and rows that a spreadsheet leaves around a board."""
    filled = [line for line in passage if any(line.marks)]
    if not filled:
        is_square = all(len(line.marks) == len(passage) for line in passage)
        return passage if is_square else []
    width = len(filled[0].marks)
    if any(len(line.marks) != width for line in filled) or width in _SIZE_BY_CELL_COUNT.keys() - {
        *PUZZLES
    }:
        return [line for line in passage if any(line.marks) or len(line.marks) == width < 17]
    passage = [line for line in passage if len(line.marks) == width]
    if width in PUZZLES and len(passage) % width == 0:
        return passage
    used = [column for column in range(width) if any(line.marks[column] for line in filled)]
    first, last = used[0], used[-1]
    size = last - first + 1
    # Only symbols that span a whole board show which of the empty fields are not cells.
    if (size in PUZZLES and len(filled) % size == 0) or size in _SIZE_BY_CELL_COUNT:
        return [_Line(line.number, line.marks[first : last + 1]) for line in filled]
    if width - 1 == len(passage) and first == 0 and last < width - 1:
        return [_Line(line.number, line.marks[:-1]) for line in passage]
    return filled if len(filled) == width else passage


def _holds_whole_boards(run: list[_Line], box_lines: list[_BoxLine]) -> bool:
    width = len(run[0].marks)
    if width not in _SIZE_BY_CELL_COUNT or width not in PUZZLES:
        return width in _SIZE_BY_CELL_COUNT
    # Sixteen cells are a whole 4x4 board or one row of a 16x16.
    small = PUZZLES[_SIZE_BY_CELL_COUNT[width]]
    symbols = [[mark.removeprefix("+").upper() for mark in line.marks] for line in run]
    if not all(mark in _symbols_by_mark(small) for row in symbols for mark in row):
        return len(run) == 1
    if len(run) % width:
        return True
    box_line = _box_line_before(run[0], box_lines)
    if box_line:
        return box_line.shape[0] * box_line.shape[1] != width
    filled = [[mark for mark in row if mark and mark not in EMPTY_MARKS] for row in symbols]
    return sum(len(set(row)) < len(row) for row in filled) > 1


def _shape_fault(run: list[_Line], passage: list[_Line]) -> str:
    usual = Counter(len(line.marks) for line in passage).most_common(1)[0][0]
    first, last = run[0].number, run[-1].number
    width = len(run[0].marks)
    if usual in PUZZLES or usual in _SIZE_BY_CELL_COUNT:
        for line in passage:
            if line.number >= first and len(line.marks) != usual:
                return f"Line {line.number} has {_cells(len(line.marks))}, but the others have {usual}."
    if width in PUZZLES:
        span = (
            f"Line {first} is one row"
            if first == last
            else f"Lines {first} to {last} are {len(run)} rows"
        )
        return f"{span} of {width} cells, but such a board has {width} rows."
    return (
        f"Line {first} has {_cells(width)}, but a row has {_either(sorted(PUZZLES))}, "
        f"and a whole board {_either(sorted(_SIZE_BY_CELL_COUNT))}."
    )


def _board(rows: list[_Line], box_lines: list[_BoxLine], *, is_first: bool) -> Board:
    marks = [(line.number, mark) for line in rows for mark in line.marks]
    rules = _rules(_SIZE_BY_CELL_COUNT[len(marks)], rows[0], box_lines, is_first=is_first)
    symbols = _spelling(rules, marks)
    cells, entered = [], set()
    for cell, (number, mark) in enumerate(marks):
        symbol = symbols.get(mark.removeprefix("+").upper())
        if symbol is None:
            raise GridglanceError(
                f"Line {number} has {mark!r}, which is neither an empty cell (0 or .) "
                f"nor a symbol of {_describe(rules)}."
            )
        if mark.startswith("+"):
            if not symbol:
                raise GridglanceError(f"Line {number} has a + with no symbol after it.")
            entered.add(cell)
        cells.append(symbol)
    return Board(rules, tuple(cells), frozenset(entered))


def _rules(size: int, first_row: _Line, box_lines: list[_BoxLine], *, is_first: bool) -> Rules:
    rules = PUZZLES[size]
    box_line = _box_line_before(first_row, box_lines)
    if not box_line or not rules.box:
        return rules
    high, wide = box_line.shape
    if high * wide == size and min(high, wide) > 1:
        return sudoku_rules(size, box_line.shape)
    if not is_first and high * wide != size and high * wide in PUZZLES:
        return rules
    raise GridglanceError(
        f"Line {box_line.number} gives boxes of {high}x{wide}, which do not fit a {size}x{size} Sudoku."
    )


def _box_line_before(row: _Line, box_lines: list[_BoxLine]) -> _BoxLine | None:
    index = bisect(box_lines, row.number, key=lambda line: line.number)
    return box_lines[index - 1] if index else None


def _spelling(rules: Rules, marks: list[tuple[int, str]]) -> dict[str, int]:
    """Mark -> symbol for one board: letters count from 10, unless the board has only letters."""
    usual = _symbols_by_mark(rules)
    used = {mark.removeprefix("+").upper() for _, mark in marks}
    alphabet = _alphabet_of(rules)
    if not used <= usual.keys() and used <= alphabet.keys():
        return alphabet
    if (
        rules.symbols == len(_ALPHABET)
        and "0" in used
        and used & {*EMPTY_MARKS - {"0"}, ""}
        and not used & {"G", "16"}
    ):
        number = next(number for number, mark in marks if mark.removeprefix("+") == "0")
        raise GridglanceError(
            f"Line {number} has 0 beside other empty cells, as if the symbols ran from 0 to F: "
            "write G for that symbol, since 0 means empty."
        )
    return usual


@cache
def _symbols_by_mark(rules: Rules) -> dict[str, int]:
    symbols = dict.fromkeys((*EMPTY_MARKS, "", "00"), 0)
    for symbol in range(1, rules.symbols + 1):
        symbols[str(symbol)] = symbols[f"{symbol:02}"] = symbol
    for spelling in (*rules.spellings.values(), rules.nouns):
        symbols.update((mark.upper(), symbol) for symbol, mark in enumerate(spelling, 1))
    return symbols


@cache
def _alphabet_of(rules: Rules) -> dict[str, int]:
    """The symbols as A, B, C..., for puzzles whose letters are not initials."""
    letters = "" if rules.nouns else _ALPHABET[: rules.symbols]
    empty = dict.fromkeys((*EMPTY_MARKS, ""), 0)
    return empty | {letter: symbol for symbol, letter in enumerate(letters, 1)}


def _describe(rules: Rules) -> str:
    return f"the {rules.size}x{rules.size} {rules.name} puzzle (1 to {rules.symbols})"


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count} cells"


def _either(numbers: list[int]) -> str:
    return f"{', '.join(map(str, numbers[:-1]))} or {numbers[-1]}"
