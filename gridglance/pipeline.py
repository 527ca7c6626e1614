"""The one way from an input to an Answer.

    load      bytes -> pixels, or a typed board, which goes straight to `respond`
    find      each place that may be a board is measured, proposed by the families and settled
    correct   the board that was found is proposed and settled again, with the player's word
    examine   the board is solved, keeping only what the mode may reveal
    show      the Answer gives a sentence, JSON or a picture when asked

The image libraries are imported only when there is an image.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from gridglance import files
from gridglance.answer import Answer
from gridglance.corrections import corrected_typed, no_such_board, states_distinct
from gridglance.findings import Mode, examine
from gridglance.position import Position
from gridglance.solver import Board, GridglanceError, as_meant
from gridglance.solver.play import with_turned_boxes
from gridglance.sources import Typed, boards_in_text
from gridglance.vision.options import ReadOptions

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridglance.vision.image.grid import Pixels

Input: TypeAlias = "Path | bytes | Image | Pixels | Board | Typed"


def take_in(source: Input, name: str, read_options: ReadOptions) -> Position:
    """Load and read one board of any input. `name` starts the sentence of a refusal."""
    if read_options.board == "all":
        raise GridglanceError("This takes one board at a time, so give its number, not all.")
    return next(take_in_each(source, name, read_options))


def take_in_each(source: Input, name: str, read_options: ReadOptions) -> Iterator[Position]:
    """Every board that the options ask for: at least one position, and only with "all" more."""
    if isinstance(source, Path):
        source = files.read_file(source, name)
    if isinstance(source, Board):
        source = Typed(source, states_boxes=True, states_distinct=True)
    if isinstance(source, Typed):
        return iter([_typed_position(source, name, read_options)])
    if isinstance(source, bytes) and not files.is_image(source):
        only_one = read_options.board is None
        boards = boards_in_text(source, name, read_options.puzzle, only_one=only_one)
        return take_in_typed(boards, name, read_options)

    from gridglance.boards import read_boards
    from gridglance.vision.image.load import count_pages, load_image

    return read_boards(
        partial(load_image, source, name), count_pages(source, name), name, read_options
    )


def take_in_typed(boards: list[Typed], name: str, read_options: ReadOptions) -> Iterator[Position]:
    wanted = read_options.board
    if wanted is None and len(boards) > 1:
        raise GridglanceError(f"The text holds {len(boards)} boards, where one is needed.")
    if isinstance(wanted, int) and wanted > len(boards):
        raise no_such_board(name, len(boards), wanted)
    for typed in boards[wanted - 1 : wanted] if isinstance(wanted, int) else boards:
        yield _typed_position(typed, name, read_options)


def _typed_position(typed: Typed, name: str, read_options: ReadOptions) -> Position:
    board = corrected_typed(typed.board, name, read_options)
    turned = None if typed.states_boxes or read_options.box else with_turned_boxes(board)
    if not (typed.states_distinct or states_distinct(read_options)):
        board = as_meant(board)
    return Position(turned or board, has_turned_boxes=turned is not None)


def read_image(image: Pixels, read_options: ReadOptions, name: str = "The image") -> Position:
    """As `take_in`, for pixels that are loaded already."""
    from gridglance.boards import read_boards

    return next(read_boards(lambda _: image, 1, name, read_options))


def respond(
    position: Position,
    mode: Mode = "answer",
    level: int = 3,
    *,
    one_step: bool = False,
    why: bool = False,
) -> Answer:
    """Solve, and keep what `mode` may reveal. The rest says what kind of hint is wanted."""
    return Answer(position, examine(position, mode, level, one_step=one_step, why=why))
