"""Pictures for the page, in forms that any browser shows."""

from __future__ import annotations

import base64
import io

from PIL import Image

from gridglance.position import Position
from gridglance.solver import FRUIT
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Artwork
from gridglance.web.details import Details

MOST_PIXELS = 4_000_000
"""A phone's screenshot stays whole, and a photo shrinks to what a screen can show."""
LONGEST_SIDE = 16_000
"""Pixels. Browsers refuse to show much more."""
JPEG_QUALITY = 90
SYMBOL_SIDE = 96
"""Pixels: a cell of the page's board on a sharp screen."""


def preview(pixels: Pixels) -> Details:
    """`width` and `height` are those of the original, in which corners are counted."""
    image = Image.fromarray(pixels)
    width, height = image.size
    scale = min((MOST_PIXELS / (width * height)) ** 0.5, LONGEST_SIDE / max(width, height))
    if scale < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        image = image.resize(size, Image.Resampling.BOX)
    url = _data_url(image, "jpeg", quality=JPEG_QUALITY, subsampling=0)
    return {"url": url, "width": width, "height": height}


def symbols_json(position: Position) -> list[Details]:
    """How to name and show symbol 1, 2, ...: as the screenshot does, where it can be told."""
    look = position.reading.look if position.reading else None
    sprites = look.sprites if isinstance(look, Artwork) else {}
    is_fruit = position.board is not None and position.board.rules == FRUIT
    symbols: list[Details] = []
    for symbol, name in enumerate(position.symbol_names, 1):
        picture = f"/page/fruit/{symbol}" if is_fruit else None
        if symbol in sprites:
            picture = _sprite_url(sprites[symbol])
        symbols.append({"name": name, "label": name.split()[-1], "picture": picture})
    return symbols


def _sprite_url(sprite: Pixels) -> str:
    image = Image.fromarray(sprite)
    image = image.crop(image.getbbox())
    image.thumbnail((SYMBOL_SIDE, SYMBOL_SIDE))
    return _data_url(image, "png")


def _data_url(image: Image.Image, form: str, **options: int) -> str:
    file = io.BytesIO()
    image.save(file, form, **options)
    return f"data:image/{form};base64,{base64.b64encode(file.getvalue()).decode()}"
