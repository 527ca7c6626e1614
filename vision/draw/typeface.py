"""The bundled font, so that no picture depends on what the system has."""

from __future__ import annotations

import io
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

STROKES = {"regular": 0.12, "medium": 0.15, "bold": 0.2}
"""Each weight's stroke width over its digits' height. A lighter answer would look faded."""
DIGIT_HEIGHT = 0.727
"""Share of the font size."""


def nearest_weight(stroke: float) -> str:
    return min(STROKES, key=lambda weight: abs(STROKES[weight] - stroke))


def font(weight: str, size: float) -> ImageFont.FreeTypeFont:
    return _font(weight, max(1, round(size)))


@lru_cache(maxsize=32)
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    file = Path(__file__).with_name("assets") / f"inter-{weight}.ttf"
    # From bytes, as FreeType cannot open every path on Windows.
    data = io.BytesIO(file.read_bytes())
    return ImageFont.truetype(data, size, layout_engine=ImageFont.Layout.BASIC)
