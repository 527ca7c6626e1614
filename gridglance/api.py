"""The public functions."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypedDict, Unpack

from gridglance import files, pipeline, sources
from gridglance.answer import Answer
from gridglance.findings import Mode
from gridglance.fixes import Fix
from gridglance.solver import Board, GridglanceError

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridglance.vision.reading import Engine

Source: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | Image | Board"


class Keywords(TypedDict, total=False):
    puzzle: pipeline.Puzzle | None
    ocr: Engine
    crop: tuple[int, int, int, int] | None
    fixes: Iterable[str]


def solve(source: Source, **options: Unpack[Keywords]) -> Answer:
    """Read a puzzle and solve it.

    `source` is a path, a file's bytes, a Pillow image, a `Board` or a typed board. The options
    `puzzle`, `ocr`, `crop` and `fixes` (such as `["r3c4=7"]`) are those of the command line.
    Input that cannot be used raises `GridglanceError`; any other outcome is the answer's `status`.
    """
    return _answer(source, _options(**options), "answer")


def hint(source: Source, level: int = 3, **options: Unpack[Keywords]) -> Answer:
    """Like `solve`, but gives one next step: 1 where to look, 2 why, 3 the symbol."""
    if level not in (1, 2, 3):
        raise GridglanceError(f"A hint's level is 1, 2 or 3, not {level!r}.")
    return _answer(source, _options(**options), "hint", level)


def mistakes(source: Source, **options: Unpack[Keywords]) -> Answer:
    """Like `solve`, but only marks the player's wrong entries."""
    return _answer(source, _options(**options), "mistakes")


def _options(
    puzzle: pipeline.Puzzle | None = None,
    ocr: Engine = "auto",
    crop: tuple[int, int, int, int] | None = None,
    fixes: Iterable[str] = (),
) -> pipeline.Options:
    if puzzle not in (None, "fruit", "sudoku"):
        raise GridglanceError(f"The puzzle is 'fruit' or 'sudoku', not {puzzle!r}.")
    if ocr not in ("auto", "builtin", "tesseract"):
        raise GridglanceError(f"The engine is 'auto', 'builtin' or 'tesseract', not {ocr!r}.")
    if crop is not None and (len(crop) != 4 or any(value != int(value) for value in crop)):
        raise GridglanceError(f"A crop is x, y, width and height in whole pixels, not {crop!r}.")
    if crop is not None:
        x, y, width, height = map(int, crop)
        crop = x, y, width, height
    texts = [fixes] if isinstance(fixes, str) else fixes
    return pipeline.Options(puzzle, ocr, crop, tuple(map(Fix.parse, texts)))


def _answer(source: Source, options: pipeline.Options, mode: Mode, level: int = 3) -> Answer:
    given = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    taken, name = _identify(source)
    answer = pipeline.respond(pipeline.take_in(taken, name, options), mode, level)
    # A Pillow image remembers its file, which `save` must spare too.
    origin = taken if isinstance(taken, Path) else getattr(taken, "filename", None)
    path = Path(os.fsdecode(origin)).absolute() if origin else None
    return replace(answer, input=given, _path=path)


def _identify(source: Source) -> tuple[Path | bytes | Image | Board, str]:
    """The source in a form that the pipeline takes, and what to call it."""
    if isinstance(source, str) and (boards := sources.board_in_argument(source)):
        return sources.only(boards, "The text"), "The typed board"
    if isinstance(source, str | os.PathLike):
        return Path(source), os.fspath(source) or "''"
    if isinstance(source, bytes | bytearray | memoryview):
        files.check_size(len(source), "The input")
        return bytes(source), "The input"
    if isinstance(source, Board):
        return source, "The board"
    # Whoever holds a Pillow image has imported Pillow.
    if (pillow := sys.modules.get("PIL.Image")) and isinstance(source, pillow.Image):
        return source, "The image"
    raise GridglanceError(
        f"The input is a path, bytes, a Pillow image or a Board, not {type(source).__name__}."
    )
