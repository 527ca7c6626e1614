"""Telling what an input is: an image, typed boards, or neither. The parser is imported on use."""

from __future__ import annotations

import re
import stat
from pathlib import Path, PurePath
from typing import NamedTuple

from gridglance import files, solver
from gridglance.solver import Board, GridglanceError, family_of

_HEADER_OR_CODE = re.compile(r"\s*(#+ ?\w+:|S9B\w{20}|[0-9]{1,2}[a-z0-9]*(:[\w,/]{12}|#[0-9]{6}))")
_NAME_LIKE = re.compile(r"[^\W\d_]{3}|\.[^\W\d_]\w{1,4}$|[/\\]")
"""A word, a file ending or a folder."""
_SMALL_BOARD = re.compile(r"[0-9., ]{8,}")
SHORTEST_BOARD = 14
"""Characters, below which only digits look more like a board than a name."""
CELL_LIKENESS = 0.85
"""Share of an argument that must be cells for it to be a board, if a mistyped one."""


class Typed(NamedTuple):
    board: Board
    states_boxes: bool
    """If not, they may lie the other way round."""
    states_distinct: bool = False
    """If not, its lines may be meant to differ."""


def board_in_argument(argument: str, puzzle: str | None = None) -> list[Typed] | None:
    """The boards, if the argument is no file's name but the typed board itself, or a link."""
    if files.look_up(Path(argument)):
        return None
    try:
        return _typed(argument, solver.parse_boards(argument, puzzle))
    except GridglanceError as error:
        if "://" in argument:
            raise GridglanceError(
                f"Gridglance fetches nothing, and this link holds no board that it can read: "
                f"{_clause(error)}"
            ) from None
        if _is_mistyped_board(argument):
            raise within("The typed board", error) from None
        return None


def _is_mistyped_board(argument: str) -> bool:
    """Or else it is the name of a file that is missing."""
    from gridglance.solver.text.choices import choices_for

    path = PurePath(argument)
    if "\n" in argument.strip() or _HEADER_OR_CODE.match(argument):
        return True
    is_in_a_folder = len(path.parts) > 1 and files.look_up(Path(path.parts[0]))
    is_file_name = path.suffix.lower() in {*files.IMAGE_SUFFIXES, ".txt", ".csv"}
    if is_file_name or is_in_a_folder:
        return False
    if len(argument) < SHORTEST_BOARD:
        return _SMALL_BOARD.fullmatch(argument) is not None
    marks = {*"+,;|/ \t"}.union(*choices_for().spellings)
    cells = sum(mark in marks for mark in argument.upper())
    return cells >= CELL_LIKENESS * len(argument) or not _NAME_LIKE.search(argument)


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


def boards_in_text(
    data: bytes, name: str, puzzle: str | None = None, *, only_one: bool = False
) -> list[Typed]:
    """The boards in a file that is no image."""
    from gridglance.solver.text.decoding import LONGEST_TEXT

    if not data:
        raise GridglanceError(f"{name} is empty.")
    text = None
    try:
        text = solver.decode_text(data)
        return _typed(
            text,
            [solver.parse_board(text, puzzle)] if only_one else solver.parse_boards(text, puzzle),
        )
    except GridglanceError as error:
        is_text = text is not None or len(data) > LONGEST_TEXT
        if is_text and PurePath(name).suffix.lower() not in files.IMAGE_SUFFIXES:
            raise within(name, error) from None
    raise GridglanceError(
        f"{name} is not an image (PNG, JPEG, WebP, AVIF, HEIC, GIF, BMP or TIFF) or a typed board."
    )


def within(name: str, error: GridglanceError) -> GridglanceError:
    return GridglanceError(f"{name}: {_clause(error)}")


def _clause(error: GridglanceError) -> str:
    return str(error)[0].lower() + str(error)[1:]


def _typed(text: str, boards: list[Board]) -> list[Typed]:
    from gridglance.solver.text.parsing import stated_keys

    may_turn = any(len(set(board.rules.box or ())) > 1 for board in boards)
    may_differ = any("distinct" in family_of(board.rules).takes for board in boards)
    stated = stated_keys(text) if may_turn or may_differ else ()
    return [Typed(board, not may_turn or "box" in stated, "distinct" in stated) for board in boards]
