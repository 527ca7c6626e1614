"""Telling what an input is: an image, typed boards, or neither."""

from __future__ import annotations

import re
import stat
from pathlib import Path, PurePath

from gridglance import files
from gridglance.solver import Board, GridglanceError, decode_text, parse_boards

_BOARD_LIKE = re.compile(r"[^/\\]{12,}")
_NAME_LIKE = re.compile(r"[^\W\d_]{3}|\.[^\W\d_]\w{1,4}$")
"""A word or a file ending."""
CELL_LIKENESS = 0.85
"""Share of an argument that must be cells for it to be a board, if a mistyped one."""


def board_in_argument(argument: str) -> list[Board] | None:
    """The boards, if the argument is no file's name but the typed board itself."""
    if files.look_up(Path(argument)):
        return None
    try:
        return parse_boards(argument)
    except GridglanceError as error:
        cells = len(re.findall(r"[\d._□+\s,;|AGBM사포바메🍎🍇🍌🍈]", argument.upper()))
        mostly_cells = cells >= CELL_LIKENESS * len(argument)
        is_file_name = PurePath(argument).suffix.lower() in {*files.IMAGE_SUFFIXES, ".txt", ".csv"}
        if is_file_name or not _BOARD_LIKE.fullmatch(argument):
            return None
        if _NAME_LIKE.search(argument) and not mostly_cells:
            return None
        raise within("The typed board", error) from None


def images_in(folder: Path) -> tuple[list[Path], int]:
    """The folder's images by name, and how many of our own answers were left out."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise GridglanceError(f"{folder} cannot be read: {files.cause(error)}.") from None
    images, answers = [], 0
    for path in paths:
        head = files.read_head(path)
        # A broken image or link is kept, so that it is reported and not passed over.
        is_named_so = path.suffix.lower() in files.IMAGE_SUFFIXES and (
            files.has_kind(path, stat.S_IFREG) or not files.look_up(path)
        )
        if not (files.is_image(head) or is_named_so):
            continue
        if files.is_ours(head) or path.name.endswith(".answer.png"):
            answers += 1
        else:
            images.append(path)
    return images, answers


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
            raise within(name, error) from None
    raise GridglanceError(
        f"{name} is not an image (PNG, JPEG, WebP, AVIF, HEIC, GIF, BMP or TIFF) or a typed board."
    )


def one_board(data: bytes, name: str) -> Board:
    return only(boards_in_text(data, name), name)


def only(boards: list[Board], name: str) -> Board:
    if len(boards) > 1:
        raise GridglanceError(f"{name} holds {len(boards)} boards, where one is needed.")
    return boards[0]


def within(name: str, error: GridglanceError) -> GridglanceError:
    sentence = str(error)
    return GridglanceError(f"{name}: {sentence[0].lower()}{sentence[1:]}")
