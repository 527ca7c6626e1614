"""Make the pictures in README.md, docs/how-it-works.md and docs/pictures.md.

Each answer is that of a drawn sample as it is read, or of a new puzzle on its clean board.
"""

from __future__ import annotations

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from gridglance.findings import examine
from gridglance.overlay import clean_picture, draw
from gridglance.pipeline import read_image
from gridglance.position import Position
from gridglance.solver import Board, new_puzzle, parse_board
from gridglance.solver.coach import walk_through
from gridglance.vision.draw.colours import CHARCOAL, PAGE
from gridglance.vision.draw.typeface import font
from gridglance.vision.image.grid import Pixels
from gridglance.vision.image.load import load_image
from gridglance.vision.options import ReadOptions
from tools.drawing.assets import CHECKOUT

SAMPLES, PICTURES = CHECKOUT / "samples", CHECKOUT / "docs" / "images"
NEEDS_A_CHAIN = "584167923100429085002835041208000514015084267040512839450008102021050408879241356"

# Pixels.
PANEL = 290
GAP = 10
TITLE = 44
PAIRS_ACROSS = 3
WHOLE_PICTURE = (600, 1000)

SURROUND = 0.018
"""Share of a board's side that is shown round it."""


def sample(name: str) -> Pixels:
    return load_image((SAMPLES / name).read_bytes(), name)


def before_and_after(puzzle: Pixels | Board) -> list[Image.Image]:
    if isinstance(puzzle, Board):
        position = Position.seen(*clean_picture(puzzle))
    else:
        position = read_image(puzzle, ReadOptions())
    findings = examine(position, "answer")
    if position.reading is None or findings.status != "solved":
        raise SystemExit(f"A picture for the README gave {findings.status}.")
    corners = position.reading.grid.corners
    reach = (0.5 + SURROUND) * np.ptp(corners, axis=0).max()
    x, y = corners.mean(axis=0)
    box = (x - reach, y - reach, x + reach, y + reach)
    return [
        Image.fromarray(pixels).crop(box).resize((PANEL, PANEL), Image.Resampling.LANCZOS)
        for pixels in (position.image, draw(position, findings, captioned=False))
    ]


def draw_all_puzzles(puzzles: dict[str, Pixels | Board]) -> None:
    wide, high = 2 * PANEL + 4 * GAP, TITLE + PANEL + GAP
    rows = -(-len(puzzles) // PAIRS_ACROSS)
    sheet = Image.new("RGB", (PAIRS_ACROSS * wide, rows * high + GAP), PAGE)
    for number, (title, puzzle) in enumerate(puzzles.items()):
        row, column = divmod(number, PAIRS_ACROSS)
        left, top = column * wide + 3 * GAP // 2, row * high + TITLE
        ImageDraw.Draw(sheet).text((left + 4, top - 9), title, CHARCOAL, font("bold", 26), "ls")
        for side, panel in enumerate(before_and_after(puzzle)):
            sheet.paste(panel, (left + side * (PANEL + GAP), top))
    sheet.save(PICTURES / "before-after.jpg", quality=80, subsampling=0, optimize=True)


def draw_stages(image: Pixels) -> None:
    with tempfile.TemporaryDirectory() as folder:
        position = read_image(image, ReadOptions(debug_dir=Path(folder)))
        stages = {path.stem: Image.open(path).copy() for path in Path(folder).glob("*.png")}
    stages["5-answer"] = Image.fromarray(draw(position, examine(position, "answer")))
    for name, stage in stages.items():
        ImageOps.contain(stage, (560, 700)).save(PICTURES / f"{name}.jpg", quality=82)


def before_first_chain(board: Board) -> Board:
    walk = walk_through(board)
    assert walk
    return next(stage.board for stage in walk.stages if stage.step.links)


def draw_hint_and_moves(stuck: Position, shuffled: Position) -> None:
    pictures = (
        draw(stuck, examine(stuck, "hint", one_step=True)),
        draw(shuffled, examine(shuffled, "answer")),
    )
    panels = [ImageOps.contain(Image.fromarray(picture), WHOLE_PICTURE) for picture in pictures]
    sheet = Image.new("RGB", (2 * WHOLE_PICTURE[0], max(panel.height for panel in panels)), PAGE)
    for side, panel in enumerate(panels):
        sheet.paste(panel, (side * WHOLE_PICTURE[0], 0))
    sheet.quantize(method=Image.Quantize.MAXCOVERAGE).save(
        PICTURES / "hint-and-moves.png", optimize=True
    )


def main() -> None:
    slide = new_puzzle("slide", "medium", 1)
    killer = new_puzzle("sudoku", "medium", 1, variants=["killer"])
    draw_hint_and_moves(Position(before_first_chain(parse_board(NEEDS_A_CHAIN))), Position(slide))
    draw_stages(sample("sudoku-wrong-entry.png"))
    draw_all_puzzles(
        {
            "Fruit": sample("fruit-lawn.jpg"),
            "Sudoku": sample("sudoku-dark-notes.png"),
            "Killer Sudoku": killer,
            "Queens": sample("queens-light.png"),
            "Tango": sample("tango-dark.png"),
            "Slide": sample("slide-light.png"),
            "KenKen": new_puzzle("kenken", "easy", 1, size=5),
            "Futoshiki": new_puzzle("futoshiki", "easy", 1, size=5),
            "Zip": new_puzzle("zip", "medium", 1),
        }
    )


if __name__ == "__main__":
    main()
