"""Telling what an input is: an image, typed boards, or neither."""

from __future__ import annotations

import re
from pathlib import Path, PurePath

from gridglance import files
from gridglance.solver import Board, GridglanceError, decode_text, parse_boards

_BOARD_LIKE = re.compile(r"[^/\\]{12,}")
_NAME_LIKE = re.compile(r"[^\W\d_]{3}|\.[^\W\d_]\w{1,4}$")
"""A word or a file ending."""
CELL_LIKENESS = 0.85
"""Share of an argument that must be digits and dots for it to be a board, if a mistyped one."""


def board_in_argument(argument: str) -> list[Board] | None:
    """The boards, if the argument is no file's name but the typed board itself."""
    if files.look_up(Path(argument)):
        return None
    try:
        return parse_boards(argument)
    except GridglanceError as error:
        cells = len(re.findall(r"[\d._□+\s,;|]", argument))
        mostly_cells = cells >= CELL_LIKENESS * len(argument)
        is_file_name = PurePath(argument).suffix.lower() in {*files.IMAGE_SUFFIXES, ".txt", ".csv"}
        if is_file_name or not _BOARD_LIKE.fullmatch(argument):
            return None
        if _NAME_LIKE.search(argument) and not mostly_cells:
            return None
        raise _within("The typed board", error) from None


def boards_in_text(data: bytes, name: str) -> list[Board]:
    """The boards in a file that is no image."""
    if not data:
        raise GridglanceError(f"{name} is empty.")
    try:
        text = decode_text(data)
    except GridglanceError:
        text = None
    try:
        if text is not None:
            return parse_boards(text)
    except GridglanceError as error:
        if PurePath(name).suffix.lower() not in files.IMAGE_SUFFIXES:
            raise _within(name, error) from None
    raise GridglanceError(
        f"{name} is not an image (PNG, JPEG, WebP, AVIF, HEIC, GIF, BMP or TIFF) or a typed board."
    )


def one_board(data: bytes, name: str) -> Board:
    return only(boards_in_text(data, name), name)


def only(boards: list[Board], name: str) -> Board:
    if len(boards) > 1:
        raise GridglanceError(f"{name} holds {len(boards)} boards, where one is needed.")
    return boards[0]


def _within(name: str, error: GridglanceError) -> GridglanceError:
    sentence = str(error)
    return GridglanceError(f"{name}: {sentence[0].lower()}{sentence[1:]}")
