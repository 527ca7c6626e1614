"""From pixels to the bytes of a file."""

from __future__ import annotations

import io
import zlib

import cv2
from PIL import Image

from gridglance.vision.image.grid import Pixels

JPEG_QUALITY = 92
PNG_HEADER_END = 33
"""Bytes of the signature and the first chunk."""


def encode(pixels: Pixels, suffix: str, comment: bytes = b"") -> bytes:
    """A still picture in the format that a file's ending stands for."""
    if suffix == ".png":
        return encode_png(pixels, comment)
    file, form = io.BytesIO(), Image.registered_extensions()[suffix]
    Image.fromarray(pixels).save(file, form, quality=JPEG_QUALITY, subsampling=0, comment=comment)
    return file.getvalue()


def encode_png(pixels: Pixels, comment: bytes = b"") -> bytes:
    """An RGB PNG, with `comment` in a text chunk straight after the header."""
    data = cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1].tobytes()
    if not comment:
        return data
    # OpenCV writes no text chunk, and Pillow is much slower with the pixels.
    text = b"tEXtComment\0" + comment
    chunk = (len(text) - 4).to_bytes(4) + text + zlib.crc32(text).to_bytes(4)
    return b"".join([data[:PNG_HEADER_END], chunk, data[PNG_HEADER_END:]])


def encode_thumbnail(pixels: Pixels, longest_side: int) -> bytes:
    image, file = Image.fromarray(pixels), io.BytesIO()
    image.thumbnail((longest_side, longest_side))
    image.save(file, "JPEG", quality=80)
    return file.getvalue()
