"""Digits of three by five blocks, as programmers make them when they have no font."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Pixels
from tools.drawing.rng import Rng

# The usual forms of 0 to 9. Each is five rows, and a row is an octal digit of three blocks.
FORMS = (
    "75557 75557 25552", "26227 22222 62222 62227 11111", "71747 71747 61247",
    "71717 71317 61216", "55711 55711 45711", "74717 74717 74616", "74757 44757 64757 34757",
    "71111 71122 75111 71222", "75757 75757 75257", "75717 75711 75713 75716",
)  # fmt: skip


def block_digit(font: int, digit: int, height: int) -> Pixels:
    """Coverage. The font's number decides the forms, and how strokes and gaps are proportioned."""
    rng = Rng(f"blocks {font}")
    form = [rng.choice(forms.split()) for forms in FORMS][digit]
    level = rng.uniform(0.09, 0.27)
    upright, width = level * rng.uniform(0.9, 1.5), rng.uniform(0.5, 0.95)
    upper = (1 - 3 * level) * rng.pick({0.5: 2, rng.uniform(0.3, 0.6): 1})
    rows = np.array([level, upper, level, 1 - 3 * level - upper, level]) * height
    columns = np.array([upright, max(width - 2 * upright, 0.1), upright]) * height
    blocks = np.array([[int(row) >> bit & 1 for bit in (2, 1, 0)] for row in form], np.uint8) * 255
    if "2" in form:
        columns[1] = columns[0]
    shape = blocks.repeat(rows.round().astype(int), 0).repeat(columns.round().astype(int), 1)
    return np.pad(shape, ((0, 0), (height // 12,) * 2))
