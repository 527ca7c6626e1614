"""The boards in links to SudokuWiki and Sudoku Exchange. No request is made."""

from __future__ import annotations

import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.text.spelling import NINE_BY_NINE, notes_mark

_VALUE = r"([^&#\s>)\"']*)"
_WIKI_LINK = re.compile(rf"sudokuwiki\.org/([^?\s]*)\S*?[?&]bd={_VALUE}", re.IGNORECASE)
_WIKI_PAGES = ("", "sudoku.htm")
"""The site's other pages take boards with other rules."""
_PACKED_36 = re.compile(r"\s*S9B((?:[0-9a-d][0-9a-z]|e[0-9a-p]){81})\s*", re.IGNORECASE)
_PACKED_32 = re.compile(r"[0-9a-v]{162}", re.IGNORECASE)
_EXCHANGE_LINK = re.compile(rf"sudokuexchange\.com/\S*?[?&]s={_VALUE}", re.IGNORECASE)
_EXCHANGE_CODES = {
    letter: f"{number % 10}{'0' * (number // 10)}"
    for number, letter in enumerate(digits + ascii_uppercase + ascii_lowercase[:24])
}
"""In a shortened link, one character is a digit and up to five empty cells after it."""


def linked_marks(line: str, number: int) -> list[str] | None:
    """None for a line with no such link."""
    if packed := _PACKED_36.fullmatch(line):
        return _wiki_marks(packed[0])
    if link := _WIKI_LINK.search(line):
        site = "SudokuWiki"
        marks = _wiki_marks(link[2]) if link[1].lower() in _WIKI_PAGES else None
    elif link := _EXCHANGE_LINK.search(line):
        site = "Sudoku Exchange"
        code = unquote(link[1]).replace(",", "")
        cells = "".join(_EXCHANGE_CODES.get(letter, letter) for letter in code)
        marks = list(cells) if NINE_BY_NINE.fullmatch(cells) else None
    else:
        return None
    if marks is None:
        raise GridglanceError(
            f"Line {number} is a {site} link, but not one to a classic board of 81 cells."
        )
    return marks


def _wiki_marks(board: str) -> list[str] | None:
    if packed := _PACKED_36.fullmatch(board):
        return [_newer_cell(int(pair, 36)) for pair in re.findall("..", packed[1])]
    if _PACKED_32.fullmatch(board):
        cells = [divmod(int(pair, 32), 2) for pair in re.findall("..", board)]
        if all(mask.bit_count() == 1 for mask, is_clue in cells if is_clue):
            return [_older_cell(*cell) for cell in cells]
    return list(board) if NINE_BY_NINE.fullmatch(board) else None


def _newer_cell(code: int) -> str:
    """1 to 9 is a clue, 10 to 18 a solved cell, and the rest 18 plus a mask of candidates."""
    if code > 18:
        return notes_mark(code - 18)
    return str(code) if code <= 9 else f"+{code - 9}"


def _older_cell(mask: int, is_clue: int) -> str:
    if mask.bit_count() != 1:
        return notes_mark(mask)
    return f"{'' if is_clue else '+'}{mask.bit_length()}"
