"""The public functions."""

from __future__ import annotations

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, Unpack, overload

from gridglance import files, pipeline, sources
from gridglance.answer import Answer
from gridglance.findings import Mode
from gridglance.options import BoardOptions, options_of
from gridglance.solver import Board, GridglanceError
from gridglance.vision.options import ReadOptions

if TYPE_CHECKING:
    from gridglance.pipeline import Input

Source: TypeAlias = "str | os.PathLike[str] | bytearray | memoryview | Input"
Which: TypeAlias = int | Literal["all"] | None
Answers: TypeAlias = Answer | list[Answer]


@overload
def solve(
    source: Source, *, board: Literal["all"], **options: Unpack[BoardOptions]
) -> list[Answer]: ...
@overload
def solve(
    source: Source, *, board: int | None = None, **options: Unpack[BoardOptions]
) -> Answer: ...
def solve(source: Source, *, board: Which = None, **options: Unpack[BoardOptions]) -> Answers:
    """Read a puzzle and solve it.

    `source` is a path, a file's bytes, a Pillow image, a NumPy array in BGR order, a `Board` or a
    typed board. The options are the command line's, such as `set=["r3c4=7"]`; with `board="all"`
    the result is a list.
    Input that cannot be used raises `GridglanceError`; any other outcome is the answer's `status`.
    """
    return _answer(source, options_of(board=board, **options), "answer")


@overload
def hint(
    source: Source,
    level: int = 3,
    *,
    next: bool = False,
    why: bool = False,
    board: Literal["all"],
    **options: Unpack[BoardOptions],
) -> list[Answer]: ...
@overload
def hint(
    source: Source,
    level: int = 3,
    *,
    next: bool = False,
    why: bool = False,
    board: int | None = None,
    **options: Unpack[BoardOptions],
) -> Answer: ...
def hint(
    source: Source,
    level: int = 3,
    *,
    next: bool = False,
    why: bool = False,
    board: Which = None,
    **options: Unpack[BoardOptions],
) -> Answers:
    """Like `solve`, but gives the way to one more symbol: 1 where to look, 2 why, 3 the symbol.

    `next` stops after one step, which may only remove notes. `why` shows the contradiction to
    which a wrong entry leads.
    """
    if level not in (1, 2, 3):
        raise GridglanceError(f"A hint's level is 1, 2 or 3, not {level!r}.")
    read_options = options_of(board=board, **options)
    return _answer(source, read_options, "hint", level, one_step=next, why=why)


@overload
def mistakes(
    source: Source, *, board: Literal["all"], **options: Unpack[BoardOptions]
) -> list[Answer]: ...
@overload
def mistakes(
    source: Source, *, board: int | None = None, **options: Unpack[BoardOptions]
) -> Answer: ...
def mistakes(source: Source, *, board: Which = None, **options: Unpack[BoardOptions]) -> Answers:
    """Like `solve`, but only marks the player's wrong entries."""
    return _answer(source, options_of(board=board, **options), "mistakes")


@overload
def explain(
    source: Source, *, board: Literal["all"], **options: Unpack[BoardOptions]
) -> list[Answer]: ...
@overload
def explain(
    source: Source, *, board: int | None = None, **options: Unpack[BoardOptions]
) -> Answer: ...
def explain(source: Source, *, board: Which = None, **options: Unpack[BoardOptions]) -> Answers:
    """Like `solve`, with every step to the end in the answer's `walkthrough`."""
    return _answer(source, options_of(board=board, **options), "explain")


@overload
def rate(
    source: Source, *, board: Literal["all"], **options: Unpack[BoardOptions]
) -> list[Answer]: ...
@overload
def rate(
    source: Source, *, board: int | None = None, **options: Unpack[BoardOptions]
) -> Answer: ...
def rate(source: Source, *, board: Which = None, **options: Unpack[BoardOptions]) -> Answers:
    """Like `solve`, but only says how hard the puzzle is, in the answer's `rating`."""
    return _answer(source, options_of(board=board, **options), "rate")


def _answer(
    source: Source, read_options: ReadOptions, mode: Mode, level: int = 3, **kind: bool
) -> Answers:
    given = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    path = None
    if isinstance(source, str) and (
        boards := sources.board_in_argument(source, read_options.puzzle)
    ):
        positions = pipeline.take_in_typed(boards, "The typed board", read_options)
    else:
        taken, name = _identify(source)
        positions = pipeline.take_in_each(taken, name, read_options)
        # A Pillow image remembers its file, which `save` must spare too.
        origin = taken if isinstance(taken, Path) else getattr(taken, "filename", None)
        path = Path(os.fsdecode(origin)).absolute() if origin else None
    answers = [
        replace(pipeline.respond(position, mode, level, **kind), input=given, _path=path)
        for position in positions
    ]
    return answers if read_options.board == "all" else answers[0]


def _identify(source: Source) -> tuple[Input, str]:
    """The source in a form that the pipeline takes, and what to call it."""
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
