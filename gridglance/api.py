"""The public functions."""

from __future__ import annotations

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Unpack

from gridglance import files, pipeline, sources
from gridglance.answer import Answer
from gridglance.findings import Mode
from gridglance.options import Options, options_of
from gridglance.solver import Board, GridglanceError
from gridglance.vision.options import ReadOptions

if TYPE_CHECKING:
    from gridglance.pipeline import Input

Source: TypeAlias = "str | os.PathLike[str] | bytearray | memoryview | Input"


def solve(source: Source, **options: Unpack[Options]) -> Answer:
    """Read a puzzle and solve it.

    `source` is a path, a file's bytes, a Pillow image, a NumPy array in BGR order, a `Board` or a
    typed board. The options are the command line's, such as `set=["r3c4=7"]`.
    Input that cannot be used raises `GridglanceError`; any other outcome is the answer's `status`.
    """
    return _answer(source, options_of(**options), "answer")


def hint(source: Source, level: int = 3, **options: Unpack[Options]) -> Answer:
    """Like `solve`, but gives one next step: 1 where to look, 2 why, 3 the symbol."""
    if level not in (1, 2, 3):
        raise GridglanceError(f"A hint's level is 1, 2 or 3, not {level!r}.")
    return _answer(source, options_of(**options), "hint", level)


def mistakes(source: Source, **options: Unpack[Options]) -> Answer:
    """Like `solve`, but only marks the player's wrong entries."""
    return _answer(source, options_of(**options), "mistakes")


def _answer(source: Source, read_options: ReadOptions, mode: Mode, level: int = 3) -> Answer:
    given = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    taken, name = _identify(source, read_options.puzzle)
    answer = pipeline.respond(pipeline.take_in(taken, name, read_options), mode, level)
    # A Pillow image remembers its file, which `save` must spare too.
    origin = taken if isinstance(taken, Path) else getattr(taken, "filename", None)
    path = Path(os.fsdecode(origin)).absolute() if origin else None
    return replace(answer, input=given, _path=path)


def _identify(source: Source, puzzle: str | None) -> tuple[Input, str]:
    """The source in a form that the pipeline takes, and what to call it."""
    if isinstance(source, str) and (boards := sources.board_in_argument(source, puzzle)):
        if len(boards) > 1:
            raise GridglanceError(f"The text holds {len(boards)} boards, where one is needed.")
        return boards[0], "The typed board"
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
    if (numpy := sys.modules.get("numpy")) and isinstance(source, numpy.ndarray):
        return source, "The array"
    raise GridglanceError(
        f"The input is a path, bytes, an image, an array or a Board, not {type(source).__name__}."
    )
