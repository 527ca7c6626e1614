"""From pixels to the bytes of a file."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator

import numpy as np
from PIL import Image

from gridglance.vision.image.grid import Pixels

try:
    from isal import isal_zlib as zlib  # four times as fast
except ImportError:  # It has no build for the phone, nor for a few kinds of computer.
    import zlib  # type: ignore[no-redef]

JPEG_QUALITY = 92
FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF"}

PNG_START = b"\x89PNG\r\n\x1a\n"
EIGHT_BIT_RGB = bytes([8, 2, 0, 0, 0])
ZLIB_START = b"\x78\x01"
UP_FILTER = 2
"""PNG's number for rows that are stored as their difference from the row above."""
BAND_ROWS = 8


def encode(pixels: Pixels, suffix: str, comment: bytes = b"") -> bytes:
    """A still picture in the format that a file's ending stands for."""
    if suffix == ".png":
        return encode_png(pixels, comment)
    file, form = io.BytesIO(), FORMATS[suffix]
    Image.fromarray(pixels).save(file, form, quality=JPEG_QUALITY, subsampling=0, comment=comment)
    return file.getvalue()


def encode_png(pixels: Pixels, comment: bytes = b"") -> bytes:
    """An RGB PNG, with `comment` in a text chunk straight after the header.

    Pillow tries every filter on every row, which takes four times as long, and OpenCV's encoder is
    not in the phone's build.
    """
    height, width = pixels.shape[:2]
    chunks = [(b"IHDR", struct.pack(">II", width, height) + EIGHT_BIT_RGB)]
    if comment:
        chunks.append((b"tEXt", b"Comment\0" + comment))
    chunks += [(b"IDAT", b"".join(_deflated(pixels.reshape(height, -1)))), (b"IEND", b"")]
    parts = [PNG_START]
    for kind, body in chunks:
        checksum = zlib.crc32(body, zlib.crc32(kind))
        parts += [len(body).to_bytes(4), kind, body, checksum.to_bytes(4)]
    return b"".join(parts)


def _deflated(rows: Pixels) -> Iterator[bytes]:
    """A zlib stream. Much of a screenshot repeats the row above: such a band is deflated once."""
    deflater = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    still = np.zeros((BAND_ROWS, 1 + rows.shape[1]), np.uint8)
    still[:, 0] = UP_FILTER
    # After a full flush nothing refers back, so what lies between two can be repeated anywhere.
    deflated_still = deflater.compress(still.data) + deflater.flush(zlib.Z_FULL_FLUSH)
    filtered, above = still.copy(), still[0, 1:]
    checksum, is_flushed = zlib.adler32(b""), True
    yield ZLIB_START
    for top in range(0, len(rows), BAND_ROWS):
        own = rows[top : top + BAND_ROWS]
        band = filtered[: len(own)]
        np.subtract(own[0], above, out=band[0, 1:])
        np.subtract(own[1:], own[:-1], out=band[1:, 1:])
        checksum, above = zlib.adler32(band.data, checksum), own[-1]
        is_still = len(own) == BAND_ROWS and not band[:, 1:].max()
        if is_still and not is_flushed:
            yield deflater.flush(zlib.Z_FULL_FLUSH)
        yield deflated_still if is_still else deflater.compress(band.data)
        is_flushed = is_still
    yield deflater.flush() + checksum.to_bytes(4)


def encode_thumbnail(pixels: Pixels, longest_side: int) -> bytes:
    image, file = Image.fromarray(pixels), io.BytesIO()
    image.thumbnail((longest_side, longest_side))
    image.save(file, "JPEG", quality=80)
    return file.getvalue()
