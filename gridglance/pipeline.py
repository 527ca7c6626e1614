"""From an input to an Answer, in stages that can be called apart.

    bytes --load_image--> pixels --read_image--> Position --respond--> Answer --save--> picture

A typed board enters as `Position(board)`, and one that the player corrected on a known grid as
`position.corrected(board)`. The image libraries are imported only when there is an image.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from gridglance import files
from gridglance.answer import Answer
from gridglance.findings import Mode, examine
from gridglance.fixes import Fix, apply_fixes
from gridglance.position import Position
from gridglance.solver import Board, GridglanceError
from gridglance.sources import one_board

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridglance.vision.image.grid import Pixels
    from gridglance.vision.reading import Engine, Guidance

Puzzle = Literal["fruit", "sudoku"]


@dataclass(frozen=True)
class Options:
    """What the player says about an input."""

    puzzle: Puzzle | None = None
    ocr: Engine = "auto"
    crop: tuple[int, int, int, int] | None = None
    fixes: tuple[Fix, ...] = ()
    debug_dir: Path | None = None


def take_in(source: Path | bytes | Image | Board, name: str, options: Options) -> Position:
    """Load and read any one input. `name` starts the sentence of a refusal."""
    if isinstance(source, Path):
        source = files.read_file(source, name)
    if isinstance(source, bytes) and not files.is_image(source):
        source = one_board(source, name)
    if isinstance(source, Board):
        return _take_in_typed(source, name, options)

    from gridglance.vision.image.load import load_image

    return _take_in_image(load_image(source, name), name, options)


def read_image(image: Pixels, guidance: Guidance) -> Position:
    from gridglance.vision.read import read_board

    return Position.seen(image, read_board(image, guidance))


def respond(position: Position, mode: Mode = "answer", level: int = 3) -> Answer:
    """Solve, and keep what `mode` may reveal. `level` is that of a hint."""
    return Answer(position, examine(position, mode, level))


def _take_in_typed(board: Board, name: str, options: Options) -> Position:
    rules = board.rules
    if options.puzzle not in (None, rules.name):
        raise GridglanceError(
            f"{name} has the {rules.cell_count} cells of a {rules.name} board, "
            f"but {options.puzzle} was asked for."
        )
    return Position(apply_fixes(board, options.fixes))


def _take_in_image(image: Pixels, name: str, options: Options) -> Position:
    from gridglance.vision.reading import Guidance

    crop = None if options.crop is None else _clip(options.crop, image, name)
    guidance = Guidance(options.puzzle, options.ocr, crop, debug_dir=options.debug_dir)
    if options.debug_dir:
        files.make_folder(options.debug_dir)
    position = read_image(image, guidance)
    reading = position.reading
    if options.fixes and reading and reading.rules and reading.with_fixes:
        fixes = dict(fix.resolve(reading.rules) for fix in options.fixes)
        position = Position.seen(image, reading.with_fixes(fixes))
    if position.board and (entries := [fix for fix in options.fixes if fix.entered]):
        position = position.corrected(apply_fixes(position.board, entries), position.doubtful)
    return position


def _clip(crop: tuple[int, int, int, int], image: Pixels, name: str) -> tuple[int, int, int, int]:
    x, y, wide, high = crop
    height, width = image.shape[:2]
    left, top, right, bottom = max(x, 0), max(y, 0), min(x + wide, width), min(y + high, height)
    if left >= right or top >= bottom:
        raise GridglanceError(
            f"{name} is {width}x{height} pixels, so the crop {x},{y},{wide},{high} misses it."
        )
    return left, top, right - left, bottom - top
