"""The one way from an input to an Answer.

    load      bytes -> pixels, or a typed board, which goes straight to `respond`
    find      each place that may be a board is measured, proposed by the families and settled
    correct   the board that was found is proposed and settled again, with the player's word
    examine   the board is solved, keeping only what the mode may reveal
    show      the Answer gives a sentence, JSON or a picture when asked

The image libraries are imported only when there is an image.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from gridglance import files, looks
from gridglance.answer import Answer
from gridglance.corrections import corrected_typed, corrections_for
from gridglance.findings import Mode, examine
from gridglance.position import Position
from gridglance.solver import Board
from gridglance.solver.play import with_turned_boxes
from gridglance.sources import Typed, boards_in_text
from gridglance.vision.options import ReadOptions

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridglance.vision.image.grid import Pixels
    from gridglance.vision.read import Attempt
    from gridglance.vision.reading import Reading

Input: TypeAlias = "Path | bytes | Image | Pixels | Board | Typed"


def take_in(source: Input, name: str, read_options: ReadOptions) -> Position:
    """Load and read any one input. `name` starts the sentence of a refusal."""
    if isinstance(source, Path):
        source = files.read_file(source, name)
    if isinstance(source, bytes) and not files.is_image(source):
        source = boards_in_text(source, name, read_options.puzzle, only_one=True)[0]
    if isinstance(source, Board):
        source = Typed(source, states_boxes=True)
    if isinstance(source, Typed):
        board = corrected_typed(source.board, name, read_options)
        turned = None if source.states_boxes or read_options.box else with_turned_boxes(board)
        return Position(turned or board, has_turned_boxes=turned is not None)

    from gridglance.vision.image.load import load_image

    return read_image(load_image(source, name), read_options, name)


def read_image(image: Pixels, read_options: ReadOptions, name: str = "The image") -> Position:
    from gridglance.vision.bounds import fitted_to
    from gridglance.vision.read import find_board

    read_options = replace(read_options, looks=(*read_options.looks, *looks.stored()))
    found = find_board(image, fitted_to(image, read_options, name))
    reading = None
    if found.best:
        reading = replace(_corrected(found.best, read_options), other_boards=found.other_boards)
    if read_options.debug_dir:
        from gridglance.vision.debug import write_stages

        files.make_folder(read_options.debug_dir)
        close_up = found.best.close_up if found.best else None
        write_stages(read_options.debug_dir, image, found.whole, close_up, reading)
    return Position.seen(image, reading)


def respond(position: Position, mode: Mode = "answer", level: int = 3) -> Answer:
    """Solve, and keep what `mode` may reveal. `level` is that of a hint."""
    return Answer(position, examine(position, mode, level))


def _corrected(attempt: Attempt, read_options: ReadOptions) -> Reading:
    """Corrections come after the search, so that they never move the board that they are about."""
    from gridglance.vision.read import read_cells

    first, size = attempt.reading, attempt.reading.grid.size
    if not (read_options.fixes or read_options.notes or read_options.crossed):
        return first
    # A refused reading may be another family's once it is corrected.
    rules = first.rules if attempt.is_puzzle else None
    corrections = corrections_for(read_options, size, rules)
    return read_cells(attempt.cells, corrections, rules.name if rules else None)
