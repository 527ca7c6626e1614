"""Digits and pictures, each as a stamp for a cell."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from gridglance.vision.draw.canvas import Size, Stamp
from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.typeface import DIGIT_HEIGHT, font, nearest_weight
from gridglance.vision.reading import Artwork, Colour, Lettering

PICTURE_SPAN = 0.72
"""Share of the cell that a stock picture takes when the board has none to go by."""
DIGIT_SPANS = (0.22, 0.76)
"""Shares of the cell between which a digit is neither a note nor against the lines."""
OFF_CENTRE = 0.12
"""Share of the cell by which a digit may follow the board's own away from the middle."""
CASING = 0.07
"""Share of the font size."""


class Ink(NamedTuple):
    colour: Colour
    casing: Colour | None = None
    """A line round the digit, for a cell on which its colour alone would not show."""


def label_of(symbol: int, look: Lettering) -> str:
    return look.labels[symbol - 1] if symbol <= len(look.labels) else str(symbol)


def picture_of(symbol: int, look: Artwork) -> Image.Image:
    """Cropped close: the board's own picture, the stock one, or the symbol's number on a disc."""
    pixels = look.sprites.get(symbol, look.stock.get(symbol))
    if pixels is None:
        disc = Sheet((128, 128))
        disc.ellipse(disc.inset(0), CHARCOAL, WHITE, 0.047)
        disc.text((0.5, 0.5), str(symbol), WHITE, "bold", 0.4)
        return disc.image()
    picture = Image.fromarray(pixels)
    return picture.crop(picture.getbbox())


def digit_stamp(symbol: int, look: Lettering, ink: Ink, size: Size) -> Stamp:
    """A number too wide for its cell is condensed."""
    tall = min(max(look.height, DIGIT_SPANS[0]), DIGIT_SPANS[1]) * size[1]
    label, weight = label_of(symbol, look), nearest_weight(look.weight)
    glyph, middle = _glyph(label, weight, round(tall / DIGIT_HEIGHT), ink)
    if glyph.width > (widest := round(DIGIT_SPANS[1] * size[0])):
        glyph = glyph.resize((widest, glyph.height), Image.Resampling.LANCZOS)
    x, y = np.clip(look.centre, 0.5 - OFF_CENTRE, 0.5 + OFF_CENTRE) * size
    return Stamp(glyph, (round(x - glyph.width / 2), round(y - middle)))


def picture_stamp(
    symbol: int, look: Artwork, size: Size, widest: float, *, is_centred: bool = False
) -> Stamp:
    """A cut-out lies as it did in its own cell, unless centred. Others span `widest` at most."""
    if symbol in look.sprites and not is_centred:
        across, down = (round(look.margin * side) for side in size)
        whole = size[0] + 2 * across, size[1] + 2 * down
        sprite = Image.fromarray(look.sprites[symbol]).resize(whole, Image.Resampling.BICUBIC)
        return Stamp(sprite, (-across, -down))
    span = min(_typical_span(look), widest)
    picture = picture_of(symbol, look)
    if symbol in look.sprites:
        # It was cut as a square, whatever its cell's shape.
        picture = picture.resize((picture.width * size[0] // size[1] or 1, picture.height))
    room = max(1, round(span * size[0])), max(1, round(span * size[1]))
    picture = ImageOps.contain(picture, room, Image.Resampling.LANCZOS)
    return Stamp(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))


@lru_cache(maxsize=256)
def _glyph(label: str, weight: str, size: int, ink: Ink) -> tuple[Image.Image, float]:
    """The label cut to its ink, and how far down in it a digit's middle lies."""
    face, baseline = font(weight, size), 2 * size
    casing = max(1, round(CASING * size)) if ink.casing else 0
    clear = (*(ink.casing or ink.colour), 0)
    sheet = Image.new("RGBA", ((len(label) + 2) * size + 1, 3 * size + 1), clear)
    ImageDraw.Draw(sheet).text(
        (size, baseline), label, ink.colour, face, "ls", stroke_width=casing, stroke_fill=ink.casing
    )
    box = sheet.getbbox() or (0, 0, 1, 1)
    return sheet.crop(box), baseline - box[1] - DIGIT_HEIGHT * size / 2


def _typical_span(look: Artwork) -> float:
    spans = [
        max(solid.any(axis=0).mean(), solid.any(axis=1).mean()) * (1 + 2 * look.margin)
        for solid in (sprite[..., 3] > 127 for sprite in look.sprites.values())
        if solid.any()
    ]
    return float(np.median(spans)) if spans else PICTURE_SPAN
