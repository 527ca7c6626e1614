"""From pixels to the bytes of a file."""

from __future__ import annotations

import io
import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

from gridglance.vision.image.grid import Pixels

JPEG_QUALITY = 92
BAND = 128
"""Rows filtered and compressed at a time, so that they stay in the processor's cache."""
UP_FILTER = 2
"""PNG's code for a row stored as its difference from the row above."""


def encode(pixels: Pixels, suffix: str, comment: bytes = b"") -> bytes:
    """A PNG for the suffix ".png", and otherwise a JPEG."""
    return (encode_png if suffix == ".png" else _encode_jpeg)(pixels, comment)


def encode_png(pixels: Pixels, comment: bytes = b"") -> bytes:
    """An RGB PNG, with `comment` in a text chunk straight after the header.

    Written here because ISA-L's deflate makes it five times faster than Pillow or OpenCV, whose
    writing would otherwise take longer than reading and solving the board.
    """
    height, width = pixels.shape[:2]
    rows = pixels.reshape(height, 3 * width)
    deflater = isal_zlib.compressobj(1)
    filtered = np.full((BAND, 3 * width + 1), UP_FILTER, np.uint8)
    parts = []
    for top in range(0, height, BAND):
        band = rows[top : top + BAND]
        filtered[0, 1:] = band[0] - rows[top - 1] if top else band[0]
        np.subtract(band[1:], band[:-1], out=filtered[1 : len(band), 1:])
        parts.append(deflater.compress(filtered[: len(band)].data))
    parts.append(deflater.flush())

    chunks = [_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))]
    if comment:
        chunks.append(_chunk(b"tEXt", b"Comment\0" + comment))
    chunks += [_chunk(b"IDAT", part) for part in parts if part]
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks, _chunk(b"IEND", b"")])


def encode_thumbnail(pixels: Pixels, longest_side: int) -> bytes:
    image, file = Image.fromarray(pixels), io.BytesIO()
    image.thumbnail((longest_side, longest_side))
    image.save(file, "JPEG", quality=80)
    return file.getvalue()


def _encode_jpeg(pixels: Pixels, comment: bytes) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0, comment=comment)
    return file.getvalue()


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join([len(data).to_bytes(4), kind, data, checksum.to_bytes(4)])
