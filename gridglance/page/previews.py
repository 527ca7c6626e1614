"""Pictures for the page, in forms that any browser shows."""

from __future__ import annotations

import base64
import io

import cv2
from PIL import Image, ImageOps

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import shrink

MOST_PIXELS = 4_000_000
"""A phone's screenshot stays whole, and a photo shrinks to what a screen can show."""
LONGEST_SIDE = 16_000
"""Pixels. Browsers refuse to show much more."""
JPEG_QUALITY = 90
SYMBOL_SIDE = 128
"""Pixels: a cell of the page's board on a sharp screen."""
THUMBNAIL_SIDE = 112
"""Pixels. It is stored in the browser, where room is short."""


def preview(pixels: Pixels) -> dict[str, object]:
    """`width` and `height` are those of the original, in which corners are counted."""
    image = Image.fromarray(pixels)
    width, height = image.size
    scale = min((MOST_PIXELS / (width * height)) ** 0.5, LONGEST_SIDE / max(width, height))
    if scale < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        image = image.resize(size, Image.Resampling.BOX)
    url = _data_url(encoded(image, "jpeg", quality=JPEG_QUALITY, subsampling=0), "jpeg")
    return {"url": url, "width": width, "height": height}


def thumbnail_url(pixels: Pixels, corners: Floats | None) -> str:
    """Of the board with these corners, or else of the picture's middle."""
    if corners is not None:
        left, top, width, height = cv2.boundingRect(corners.clip(0))
        board = pixels[top : top + height, left : left + width]
        pixels = board if board.size else pixels
    image = Image.fromarray(shrink(pixels, THUMBNAIL_SIDE / min(pixels.shape[:2])))
    square = ImageOps.fit(image, (THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return _data_url(encoded(square, "jpeg"), "jpeg")


def symbol_url(picture: Pixels) -> str:
    return _data_url(symbol_png(picture), "png")


def symbol_png(picture: Pixels) -> bytes:
    image = Image.fromarray(picture)
    image = image.crop(image.getbbox())
    image.thumbnail((SYMBOL_SIDE, SYMBOL_SIDE))
    return encoded(image, "png")


def encoded(image: Image.Image, form: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def _data_url(data: bytes, form: str) -> str:
    return f"data:image/{form};base64,{base64.b64encode(data).decode()}"
