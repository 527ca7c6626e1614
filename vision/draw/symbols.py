"""Digits and pictures, each as a stamp for a cell."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from gridglance.vision.draw.canvas import Size, Stamp
from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.typeface import DIGIT_HEIGHT, font, nearest_weight
from gridglance.vision.reading import Artwork, Colour, Lettering, Look

PICTURE_SPAN = 0.72
"""Share of the cell that a stock picture takes when the board has none to go by."""
DIGIT_SPANS = (0.22, 0.76)
"""Shares of the cell's height between which a digit is neither a note nor against the lines."""
WIDEST_LABEL = 0.76
"""Share of the cell's width; a wider two-digit number is condensed."""
OFF_CENTRE = 0.12
"""Share of the cell by which a digit may follow the board's own away from the middle."""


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


def symbol_stamps(
    symbols: Mapping[int, int],
    look: Look,
    inks: Mapping[int, Colour],
    size: Size,
    widest_picture: float,
) -> dict[int, Stamp]:
    """Cell -> its symbol's stamp; none for 0. Only digits need `inks`."""

    @cache
    def stamp(symbol: int, ink: Colour) -> Stamp:
        if isinstance(look, Lettering):
            return _digit_stamp(symbol, look, ink, size)
        return _picture_stamp(symbol, look, size, widest_picture)

    filled = ((cell, symbol) for cell, symbol in symbols.items() if symbol)
    return {cell: stamp(symbol, inks.get(cell, CHARCOAL)) for cell, symbol in filled}


def _digit_stamp(symbol: int, look: Lettering, ink: Colour, size: Size) -> Stamp:
    width, height = size
    tall = float(np.clip(look.height, *DIGIT_SPANS)) * height
    weight = nearest_weight(look.weight)
    glyph, middle = _glyph(label_of(symbol, look), weight, round(tall / DIGIT_HEIGHT))
    if glyph.width > WIDEST_LABEL * width:
        glyph = glyph.resize((round(WIDEST_LABEL * width), glyph.height), Image.Resampling.LANCZOS)
    x, y = np.clip(look.centre, 0.5 - OFF_CENTRE, 0.5 + OFF_CENTRE) * size
    layer = Image.new("RGBA", glyph.size, ink)
    layer.putalpha(glyph)
    return Stamp(layer, (round(x - glyph.width / 2), round(y - middle)))


def _picture_stamp(symbol: int, look: Artwork, size: Size, widest: float) -> Stamp:
    """A cut-out lies as it did in its own cell. Any other picture spans at most `widest` of it."""
    if symbol in look.sprites:
        across, down = (round(look.margin * side) for side in size)
        whole = size[0] + 2 * across, size[1] + 2 * down
        sprite = Image.fromarray(look.sprites[symbol]).resize(whole, Image.Resampling.BICUBIC)
        return Stamp(sprite, (-across, -down))
    side = max(1, round(min(_typical_span(look), widest) * min(size)))
    picture = ImageOps.contain(picture_of(symbol, look), (side, side), Image.Resampling.LANCZOS)
    return Stamp(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))


@lru_cache(maxsize=256)
def _glyph(label: str, weight: str, size: int) -> tuple[Image.Image, float]:
    """The label's coverage, cut to its ink, and how far down in it a digit's middle lies."""
    face = font(weight, size)
    baseline = 2 * size
    sheet = Image.new("L", ((len(label) + 2) * size + 1, 3 * size + 1))
    ImageDraw.Draw(sheet).text((size, baseline), label, 255, face, anchor="ls")
    box = sheet.getbbox() or (0, 0, 1, 1)
    return sheet.crop(box), baseline - box[1] - DIGIT_HEIGHT * size / 2


def _typical_span(look: Artwork) -> float:
    spans = [
        max(solid.any(axis=0).mean(), solid.any(axis=1).mean()) * (1 + 2 * look.margin)
        for solid in (sprite[..., 3] > 127 for sprite in look.sprites.values())
        if solid.any()
    ]
    return float(np.median(spans)) if spans else PICTURE_SPAN
