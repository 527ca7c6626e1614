"""From an image file of any common form to upright sRGB pixels."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence, PngImagePlugin, UnidentifiedImageError

from gridglance.solver.model.errors import GridglanceError
from gridglance.vision.image.grid import Pixels

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

MAX_MEGAPIXELS = 120
LONGEST_SIDE = 65_535
"""Pixels: as many as a JPEG or a GIF can hold, and some 25 phone screens end to end."""
MOST_PAGES = 100

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
"""Named, because some of Pillow's other decoders start outside programs."""
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
TIFF_STARTS = (b"II", b"MM")
SUBFILE_TYPE = ExifTags.Base.NewSubfileType
PREVIEW_OR_MASK = 0b101
"""The bits of that tag which mark a frame as no page."""
TURNED = range(2, 9)
"""EXIF orientations. Android's screenshots often say 0, which means nothing."""

DARK_INK = 110
"""Level of green, standing in for grey, below which a pixel would show on white."""
LEAST_DARK_INK = 0.002
"""Share of the visible pixels. With less dark ink, a transparent image is meant for a dark page."""
LIGHT_PAGE = 255
DARK_PAGE = 24
OPAQUE = 0xFF00_0000
"""Opaque black as one little-endian number: any RGBA pixel below it is transparent."""

BAND_PIXELS = 65_536
"""Converted at a time: it stays in the processor's cache, and a large photo is not held twice."""

PROFILE_TOLERANCE = 2
"""Levels of 255. A colour profile that moves no colour further is sRGB under another name."""

# Editors keep their history in text chunks, which Pillow by default refuses above 1 MB each.
PngImagePlugin.MAX_TEXT_CHUNK = max(PngImagePlugin.MAX_TEXT_CHUNK, PngImagePlugin.MAX_TEXT_MEMORY)


def load_image(
    source: bytes | Image.Image | Pixels, name: str = "The image", page: int = 0
) -> Pixels:
    """From a file's bytes, a Pillow image or OpenCV's array. `name` starts a refusal's sentence.

    `page` counts a TIFF file's pages from 0.
    """
    if isinstance(source, np.ndarray):
        source = _from_opencv(source, name)
    if not source:
        raise GridglanceError(f"{name} is empty.")
    with _decoding(name):
        image = source if isinstance(source, Image.Image) else _open(source, name)
        if page:
            image.seek(_pages(image, name)[page])
        _check_shape(image.size, name)
        image.load()
        return _to_pixels(_upright(image))


def count_pages(source: bytes | Image.Image | Pixels, name: str = "The image") -> int:
    """Only a TIFF file has several: an animation's later frames show the same board."""
    if not isinstance(source, bytes) or not source.startswith(TIFF_STARTS):
        return 1
    with _decoding(name):
        return len(_pages(_open(source, name), name))


def _pages(image: Image.Image, name: str) -> list[int]:
    """A TIFF's frames, less the previews and masks that scanners store among them."""
    frames = ImageSequence.Iterator(image)
    kinds = [frame.getexif().get(SUBFILE_TYPE, 0) for frame in islice(frames, MOST_PAGES + 1)]
    if len(kinds) > MOST_PAGES:
        raise GridglanceError(f"{name} has more than the limit of {MOST_PAGES} pages; split it.")
    return [frame for frame, kind in enumerate(kinds) if not (frame and kind & PREVIEW_OR_MASK)]


def _check_shape(size: tuple[int, int], name: str) -> None:
    width, height = size
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    if not width or not height:
        raise GridglanceError(f"{name} is empty.")
    if max(size) > LONGEST_SIDE:
        raise GridglanceError(
            f"{name} is {width}x{height} pixels, past the limit of {LONGEST_SIDE:,} a side; "
            "crop it."
        )


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    """Turns whatever a decoder raises into one sentence."""
    try:
        yield
    except Image.DecompressionBombError:
        raise GridglanceError(
            f"{name} has more than the limit of {MAX_MEGAPIXELS} megapixels; crop it or shrink it."
        ) from None
    except UnidentifiedImageError:
        raise GridglanceError(
            f"{name} is damaged, or is not a PNG, JPEG, WebP, AVIF, HEIC, GIF, BMP or TIFF image."
        ) from None
    except (GridglanceError, MemoryError):
        raise
    except Exception as error:  # Each decoder has its own exceptions for a broken file.
        if "MAX_TEXT" in str(error):
            raise GridglanceError(f"{name} holds too much metadata; save it without.") from None
        raise GridglanceError(f"{name} is cut off or damaged; save or send it again.") from error


def _from_opencv(array: Pixels, name: str) -> Image.Image:
    channels = array.shape[2] if array.ndim == 3 else int(array.ndim == 2)
    if array.dtype != np.uint8 or channels not in (1, 3, 4) or not array.size:
        raise GridglanceError(
            f"{name} should be uint8 of height x width, with 3 (BGR), 4 or no channels, "
            f"not {array.dtype} of shape {array.shape}."
        )
    order = {1: cv2.COLOR_GRAY2RGB, 3: cv2.COLOR_BGR2RGB, 4: cv2.COLOR_BGRA2RGBA}[channels]
    return Image.fromarray(cv2.cvtColor(np.ascontiguousarray(array), order))


def _open(data: bytes, name: str) -> Image.Image:
    """Read the header alone."""
    if data[4:8] != b"ftyp" or data[8:12] not in HEIC_BRANDS or b"avif" in data[12:40]:
        return Image.open(io.BytesIO(data), formats=FORMATS)
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise GridglanceError(
            f"{name} is a HEIC image, which needs the heic extra: run `pip install pillow-heif`."
        ) from None
    register_heif_opener()
    return Image.open(io.BytesIO(data), formats=("HEIF",))


def _upright(image: Image.Image) -> Image.Image:
    with suppress(Exception):  # Broken metadata is no reason to refuse good pixels.
        # Asked first, since an upright image would be copied for nothing.
        if image.getexif().get(ExifTags.Base.Orientation) in TURNED:
            return ImageOps.exif_transpose(image)
    return image


def _to_pixels(image: Image.Image) -> Pixels:
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        image = _eight_bit(image)
    if image.mode == "CMYK":
        inks_to_srgb = _to_srgb(profile, "CMYK") if profile else None
        image, profile = inks_to_srgb.apply(image) if inks_to_srgb else image.convert("RGB"), None
    if image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    transform = _to_srgb(profile, "RGB") if profile else None

    width, height = image.size
    pixels = np.empty((height, width, 3), np.uint8)
    alpha, has_alpha = None, image.mode == "RGBA"
    rows = max(1, BAND_PIXELS // width)
    for top in range(0, height, rows):
        part = image.crop((0, top, width, min(top + rows, height)))
        raw = part.tobytes("raw", "RGBA" if has_alpha else "RGBX")
        band: Pixels = np.frombuffer(raw, np.uint8).reshape(-1, width, 4)
        # Most screenshots that have the channel are opaque all over.
        if has_alpha and band.view("<u4").min() < OPAQUE:
            alpha = np.full((height, width), 255, np.uint8) if alpha is None else alpha
            cv2.extractChannel(band, 3, alpha[top : top + rows])
        if transform:
            band = _recolour(band, transform)
        cv2.cvtColor(band, cv2.COLOR_RGBA2RGB, pixels[top : top + rows])
    return pixels if alpha is None else _flatten(pixels, alpha)


def _recolour(band: Pixels, transform: ImageCmsTransform) -> Pixels:
    """Convert four-channel pixels, each run of one colour once: a screenshot is mostly runs."""
    colours = band.view(np.uint32).ravel()
    starts = np.flatnonzero(np.concatenate(([True], colours[1:] != colours[:-1])))
    firsts = Image.frombytes("RGB", (len(starts), 1), colours[starts].tobytes(), "raw", "RGBX")
    converted = np.frombuffer(transform.apply(firsts).tobytes("raw", "RGBX"), np.uint32)
    lengths = np.diff(starts, append=len(colours))
    return np.repeat(converted, lengths).view(np.uint8).reshape(band.shape)


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow would clip deep grey to white; scale it by the range that it evidently uses."""
    levels = np.nan_to_num(np.asarray(image, np.float32))
    peak = float(levels.max())
    white = next((top for top in (1, 255, 65535) if peak <= top), peak)
    grey = Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / white))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return grey


@lru_cache(maxsize=8)
def _to_srgb(profile: bytes, mode: str) -> ImageCmsTransform | None:
    """None when the profile changes nothing, or cannot be used."""
    from PIL import ImageCms

    try:
        transform: ImageCmsTransform = ImageCms.buildTransform(
            ImageCms.ImageCmsProfile(io.BytesIO(profile)),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            flags=ImageCms.Flags.NOCACHE,  # The one-pixel cache is not safe across threads.
        )
    except (OSError, ImageCms.PyCMSError):
        return None
    if mode == "CMYK":
        return transform
    cube = np.mgrid[40:256:70, 40:256:70, 40:256:70].reshape(3, 1, -1).T.astype(np.uint8)
    converted = np.asarray(transform.apply(Image.fromarray(cube)))
    return transform if np.abs(converted.astype(int) - cube).max() > PROFILE_TOLERANCE else None


def _flatten(pixels: Pixels, alpha: Pixels) -> Pixels:
    """Lay a transparent image, in place, on a page against which its ink shows."""
    visible = pixels[::5, ::5, 1][alpha[::5, ::5] > 127]
    light_ink = np.count_nonzero(visible < DARK_INK) < LEAST_DARK_INK * visible.size
    page = DARK_PAGE if light_ink else LIGHT_PAGE
    rows = max(1, BAND_PIXELS // pixels.shape[1])
    for top in range(0, len(pixels), rows):
        band, cover = pixels[top : top + rows], alpha[top : top + rows]
        if cover.min() < 255:
            opacity = cv2.cvtColor(cover, cv2.COLOR_GRAY2RGB)
            ink = cv2.multiply(band, opacity, scale=1 / 255)
            cv2.addWeighted(ink, 1, cv2.bitwise_not(opacity), page / 255, 0, band)
    return pixels
