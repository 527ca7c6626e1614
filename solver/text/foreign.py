"""Boards as other programs write them."""

from __future__ import annotations

import re
from functools import reduce
from operator import or_

from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.text.choices import Choices
from gridglance.solver.text.links import linked_marks
from gridglance.solver.text.spelling import NINE_BY_NINE, NOTES_PREFIX, notes_mark

FEWEST_CELLS_IN_A_WORD = 36
"""From this length, a word among others is a whole board, and the others are remarks on it."""

_HODOKU_LINE = re.compile(r"\s*:[0-9x]{4}[^:]*:[^:]*:((?:\+?[0-9.]){81}):.*")
_CANDIDATE_LINE = re.compile(r"\s*([0-9.]{729})\s*")
_CANDIDATE_ROW = re.compile(r"[\s|│!]*(?:[1-9]{1,9}(?:[\s|│!]+|$)){9}")
_SAVED_CELLS = {
    "1": r"([0-9])\|(-|(?:[1-9],)+)\|([01])\|",
    **dict.fromkeys("23", r"([0-9])\|([0-9]{1,3})\|\|?([01])\|"),
    "4": r"([0-9])\|([0-9]{1,3}\|[0-9]{1,3})\|([01])\|",
}
"""OpenSudoku's version -> a cell's digit, its notes, and whether the player may change it."""
_SAVED_GAME = re.compile(r"version: ([1-4]) (\S+)")
_BOARD_WORD = re.compile(r"(?:\+?[0-9.*_xX-])+")


def foreign_marks(line: str, number: int, choices: Choices) -> list[str] | None:
    """The marks of a line in another program's form; None for any other line."""
    if marks := linked_marks(line, number) or _saved_game(line):
        return marks
    if library_line := _HODOKU_LINE.fullmatch(line):
        return _marks(library_line[1])
    if places := _CANDIDATE_LINE.fullmatch(line):
        return [_cell(re.sub("[0.]", "", nine)) for nine in re.findall(".{9}", places[1])]
    if 9 in choices.by_size and _CANDIDATE_ROW.fullmatch(line):
        cells = re.findall("[1-9]+", line)
        if all(sorted(set(cell)) == list(cell) for cell in cells):
            return [_cell(cell) for cell in cells]
    return _board_among_remarks(line, choices)


def _cell(candidates: str) -> str:
    """These forms write a filled cell as its one candidate."""
    return NOTES_PREFIX + candidates if len(candidates) > 1 else candidates or "."


def _marks(word: str) -> list[str]:
    return re.findall(r"\+?.", word)


def _board_among_remarks(line: str, choices: Choices) -> list[str] | None:
    """A one-line board with its rating, its name or its solution beside it."""
    words = re.findall(r"[^\s,;|\"]+", line)
    long = [word for word in words if len(word) >= FEWEST_CELLS_IN_A_WORD]
    # More than a board and its solution are the bands of one large board.
    if len(words) > 1 and 0 < len(long) <= 2 and _BOARD_WORD.fullmatch(long[0]):
        marks = _marks(long[0])
        return marks if len(marks) in choices.size_by_cell_count else None
    return None


def _saved_game(line: str) -> list[str] | None:
    """OpenSudoku's game in progress."""
    saved = _SAVED_GAME.fullmatch(line)
    if not (saved and re.fullmatch(f"(?:{_SAVED_CELLS[saved[1]]}){{81}}", saved[2])):
        return None
    marks = []
    for digit, notes, is_editable in re.findall(_SAVED_CELLS[saved[1]], saved[2]):
        # The first version lists the notes. Later ones have a mask, or one for each kind of note.
        numbers = map(int, re.findall("[0-9]+", notes))
        mask = reduce(or_, (1 << (n - 1) if saved[1] == "1" else n for n in numbers), 0)
        marks.append(notes_mark(mask) if digit == "0" else "+" * int(is_editable) + digit)
    return marks


def is_opensudoku(lines: list[str]) -> bool:
    start = "".join(lines[:10]).lstrip()
    return start.startswith("<") and "<opensudoku" in start


def opensudoku_lines(lines: list[str]) -> list[str]:
    """One line for each game of an OpenSudoku file."""
    from xml.etree import ElementTree

    try:
        games = ElementTree.fromstring("\n".join(lines).strip()).iter("game")
    except ElementTree.ParseError as error:
        line = error.position[0]
        raise GridglanceError(f"Line {line} of the OpenSudoku file is not valid XML.") from None
    boards = [" ".join(game.get("data", "").split()) for game in games]
    for number, board in enumerate(boards, 1):
        if not (NINE_BY_NINE.fullmatch(board) or _saved_game(board)):
            raise GridglanceError(
                f"Game {number} of the OpenSudoku file is neither 81 digits nor a saved game "
                "of version 1 to 4."
            )
    return boards
