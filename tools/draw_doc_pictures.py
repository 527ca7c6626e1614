"""Make the pictures in README.md and docs/how-it-works.md from the samples."""

from __future__ import annotations

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

import gridglance
from gridglance.vision.image.load import load_image
from gridglance.vision.read import read_board
from gridglance.vision.reading import Guidance
from tools.drawing.assets import CHECKOUT

SAMPLES, PICTURES = CHECKOUT / "samples", CHECKOUT / "docs" / "images"
PANEL = 300, 470
GAP = 10


def answer_to(sample: Path) -> Image.Image:
    return Image.open(io.BytesIO(gridglance.solve(sample).to_png()))


def draw_before_and_after(samples: list[Path]) -> None:
    step = 2 * PANEL[0] + 4 * GAP
    sheet = Image.new("RGB", (step * len(samples) - 3 * GAP, PANEL[1]), "white")
    for pair, sample in enumerate(samples):
        for side, image in enumerate((Image.open(sample), answer_to(sample))):
            panel = ImageOps.fit(image, PANEL, Image.Resampling.LANCZOS)
            sheet.paste(panel, (pair * step + side * (PANEL[0] + GAP), 0))
    sheet.save(PICTURES / "before-after.jpg", quality=90, subsampling=0)


def draw_stages(sample: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        read_board(load_image(sample.read_bytes(), sample.name), Guidance(debug_dir=Path(folder)))
        stages = {path.stem: Image.open(path).copy() for path in Path(folder).iterdir()}
    for name, image in (stages | {"5-answer": answer_to(sample)}).items():
        ImageOps.contain(image, (560, 700)).save(PICTURES / f"{name}.jpg", quality=82)


if __name__ == "__main__":
    draw_before_and_after([SAMPLES / "sudoku-dark-notes.png", SAMPLES / "fruit-lawn.jpg"])
    draw_stages(SAMPLES / "sudoku-wrong-entry.png")
