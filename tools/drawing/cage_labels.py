"""The label of an arithmetic cage, such as "12+", in the many ways that apps set it."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from gridglance.solver.model.markings import OPERATORS
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Colour, Point
from tools.drawing.assets import digit_extent, glyph
from tools.drawing.canvas import Canvas
from tools.drawing.rng import Rng

SPELLINGS = {
    "+": {"+": 1},
    "-": {"-": 4, OPERATORS["-"]: 4, "\N{EN DASH}": 1, "\N{EM DASH}": 1},
    "*": {OPERATORS["*"]: 5, "x": 3, "X": 0.7, "*": 1.3},
    "/": {OPERATORS["/"]: 6, "/": 3, ":": 1},
}
UNASSIGNED = "\u0378"  # no font has it, so it shows what a font draws for a missing character


class Print(NamedTuple):
    font: Path
    operators: dict[str, str]
    tracking: float
    """Between digits, as a share of their height."""
    space: float
    """Before the operator."""


class LabelMask(NamedTuple):
    coverage: Pixels
    top: int
    height: int
    """Of its digits."""
    middles: list[float]
    """The x of each character."""

    def paint(self, canvas: Canvas, at: Point, height: float, room: float, ink: Colour) -> None:
        """With its digits' top left `at`. One wider than `room` is made smaller and narrower."""
        scale = height / self.height
        squeeze = min(room / (self.coverage.shape[1] * scale), 1)
        down = scale * squeeze**0.4
        size = round(self.coverage.shape[1] * scale * squeeze), round(len(self.coverage) * down)
        mask = Image.fromarray(cv2.resize(self.coverage, size, interpolation=cv2.INTER_AREA))
        canvas.image.paste(ink, (round(at[0]), round(at[1] - self.top * down)), mask)


def any_print(rng: Rng, font: Path) -> Print:
    operators = {
        op: rng.pick({each: share for each, share in ways.items() if _has(font, each)} or {op: 1})
        for op, ways in SPELLINGS.items()
    }
    return Print(
        font, operators, rng.uniform(-0.06, 0.06), rng.pick({0: 3, rng.uniform(0, 0.5): 1})
    )


def label_mask(target: int, op: str | None, style: Print) -> LabelMask:
    top, height = digit_extent(style.font)
    text = f"{target}{style.operators[op] if op else ''}"
    glyphs = [glyph(style.font, character) for character in text]
    coverage = np.zeros((len(glyphs[0]), sum(own.shape[1] + height for own in glyphs)), np.uint8)
    x, middles = 0, []
    for character, own in zip(text, glyphs, strict=True):
        x += 0 if character.isdigit() else round(style.space * height)
        place = coverage[:, x : x + own.shape[1]]
        np.maximum(place, own, out=place)
        middles.append(x + own.shape[1] / 2)
        end = x + own.shape[1]
        x = end + round(style.tracking * height)
    return LabelMask(coverage[:, :end], top, height, middles)


@cache
def _has(font: Path, character: str) -> bool:
    own = glyph(font, character)
    return bool(own.any()) and not np.array_equal(own, glyph(font, UNASSIGNED))
