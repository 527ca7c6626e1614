"""Digits and pictures, each as a stamp the size of a cell."""

from __future__ import annotations

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw

from gridglance.solver import Rules
from gridglance.vision.draw.canvas import Stamp
from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.typeface import DIGIT_HEIGHT, asset, font, nearest_weight
from gridglance.vision.reading import Artwork, Colour, Lettering

Size = tuple[int, int]

FRUIT_FILES = ("apple.png", "grape.png", "banana.png", "melon.png")
PICTURE_SPAN = 0.72
"""Share of the cell that a built-in picture takes when the board has none to go by."""
DIGIT_SPANS = (0.22, 0.76)
"""Shares of the cell's height between which a digit is neither a note nor against the lines."""
WIDEST_LABEL = 0.76
"""Share of the cell's width; a wider two-digit number is condensed."""
OFF_CENTRE = 0.1
"""Share of the cell by which a digit may follow the board's own away from the middle."""


def digit_stamp(symbol: int, look: Lettering, ink: Colour, size: Size) -> Stamp:
    width, height = size
    tall = float(np.clip(look.height, *DIGIT_SPANS)) * height
    label = look.labels[symbol - 1] if symbol <= len(look.labels) else str(symbol)
    glyph, middle = _glyph(label, nearest_weight(look.weight), round(tall / DIGIT_HEIGHT))
    if glyph.width > WIDEST_LABEL * width:
        glyph = glyph.resize((round(WIDEST_LABEL * width), glyph.height), Image.Resampling.LANCZOS)
    x, y = np.clip(look.centre, 0.5 - OFF_CENTRE, 0.5 + OFF_CENTRE) * size
    alpha = Image.new("L", size)
    alpha.paste(glyph, (round(x - glyph.width / 2), round(y - middle)))
    layer = Image.new("RGBA", size, ink)
    layer.putalpha(alpha)
    return Stamp(layer)


def picture_stamp(symbol: int, look: Artwork, rules: Rules | None, size: Size) -> Stamp:
    """The board's own picture; failing that a built-in fruit, or the symbol's number on a disc."""
    if symbol in look.sprites:
        return Stamp(Image.fromarray(look.sprites[symbol]).resize(size, Image.Resampling.BICUBIC))
    picture = _fruit(symbol) if rules and rules.name == "fruit" else _numbered_disc(symbol)
    side = max(1, round(_typical_span(look) * min(size)))
    layer = Image.new("RGBA", size)
    corner = ((size[0] - side) // 2, (size[1] - side) // 2)
    layer.paste(picture.resize((side, side), Image.Resampling.LANCZOS), corner)
    return Stamp(layer)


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
        max(solid.any(axis=0).mean(), solid.any(axis=1).mean())
        for solid in (sprite[..., 3] > 127 for sprite in look.sprites.values())
        if solid.any()
    ]
    return float(np.median(spans)) if spans else PICTURE_SPAN


@cache
def _fruit(symbol: int) -> Image.Image:
    return Image.open(asset(FRUIT_FILES[symbol - 1])).convert("RGBA")


def _numbered_disc(symbol: int) -> Image.Image:
    disc = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(disc)
    pen.ellipse((0, 0, 255, 255), CHARCOAL, WHITE, 12)
    pen.text((128, 128), str(symbol), WHITE, font("bold", 140), anchor="mm")
    return disc
