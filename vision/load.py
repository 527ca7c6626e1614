"""From an image file of any common form to upright sRGB pixels."""

from __future__ import annotations

import io
from functools import lru_cache
from typing import TYPE_CHECKING

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from gridglance.solver import GridglanceError
from gridglance.vision.grid import Pixels

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

MAX_MEGAPIXELS = 120

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
"""Named, because some of Pillow's other decoders start outside programs."""
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")

DARK_INK = 110
"""Grey level below which a pixel would show on white."""
LEAST_DARK_INK = 0.002
"""Share of the visible pixels. With less dark ink, a transparent image is meant for a dark page."""
LIGHT_PAGE = (255, 255, 255)
DARK_PAGE = (24, 24, 24)

PROFILE_TOLERANCE = 2
"""Levels of 255. A colour profile that moves no colour further is sRGB under another name."""

UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""EXIF orientation -> what undoes it."""


def load_image(source: bytes | Image.Image, name: str = "The image") -> Pixels:
    """Decode a file's bytes, or convert a Pillow image. `name` starts the sentence of a refusal."""
    if not source:
        raise GridglanceError(f"{name} is empty.")
    try:
        image = source if isinstance(source, Image.Image) else _open(source, name)
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        if not image.width or not image.height:
            raise GridglanceError(f"{name} is empty.")
        image.load()
        return _to_pixels(_upright(image))
    except Image.DecompressionBombError:
        raise GridglanceError(
            f"{name} has more than the limit of {MAX_MEGAPIXELS} megapixels; crop it or shrink it."
        ) from None
    except UnidentifiedImageError:
        raise GridglanceError(
            f"{name} is damaged, or is not a PNG, JPEG, WebP, AVIF, HEIC, GIF, BMP or TIFF image."
        ) from None
    except GridglanceError:
        raise
    except Exception as error:  # Each decoder has its own exceptions for a broken file.
        raise GridglanceError(f"{name} is cut off or damaged; save or send it again.") from error


def _open(data: bytes, name: str) -> Image.Image:
    """Read the header alone."""
    if data[4:8] != b"ftyp" or data[8:12] not in HEIC_BRANDS or b"avif" in data[12:40]:
        return Image.open(io.BytesIO(data), formats=FORMATS)
    try:
        from pillow_heif import HeifImageFile
    except ImportError:
        raise GridglanceError(
            f"{name} is a HEIC image, which needs the heic extra: run `pip install pillow-heif`."
        ) from None
    image: Image.Image = HeifImageFile(io.BytesIO(data))
    return image


def _upright(image: Image.Image) -> Image.Image:
    try:
        turn = UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Broken metadata is no reason to refuse good pixels.
        turn = None
    return image if turn is None else image.transpose(turn)


def _to_pixels(image: Image.Image) -> Pixels:
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        image = _eight_bit(image)
    if image.mode != "CMYK":
        mode = "RGBA" if image.has_transparency_data else "RGB"
        image = image if image.mode == mode else image.convert(mode)
    if profile and (transform := _to_srgb(profile, image.mode)):
        image = transform.apply(image)
    if image.mode == "RGBA":
        return _flatten(np.asarray(image))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow would clip deep grey to white; scale it by the range that it evidently uses."""
    levels = np.nan_to_num(np.asarray(image, np.float32))
    peak = float(levels.max())
    white = next((top for top in (1, 255, 65535) if peak <= top), peak)
    return Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / white))


@lru_cache(maxsize=8)
def _to_srgb(profile: bytes, mode: str) -> ImageCmsTransform | None:
    """None when the profile changes nothing, or cannot be used."""
    from PIL import ImageCms

    try:
        transform: ImageCmsTransform = ImageCms.buildTransform(
            ImageCms.ImageCmsProfile(io.BytesIO(profile)),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB" if mode == "CMYK" else mode,
            flags=ImageCms.Flags.NOCACHE,  # The one-pixel cache is not safe across threads.
        )
    except (OSError, ImageCms.PyCMSError):
        return None
    if mode == "CMYK":
        return transform
    cube = np.mgrid[40:256:70, 40:256:70, 40:256:70].reshape(3, 1, -1).T.astype(np.uint8)
    converted = np.asarray(transform.apply(Image.fromarray(cube).convert(mode)))[..., :3]
    return transform if np.abs(converted.astype(int) - cube).max() > PROFILE_TOLERANCE else None


def _flatten(rgba: Pixels) -> Pixels:
    """Lay a transparent image on a page against which its ink shows."""
    alpha = cv2.extractChannel(rgba, 3)
    rgb = np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB), np.uint8)
    if alpha.min() == 255:
        return rgb
    visible = cv2.cvtColor(rgb[::3, ::3], cv2.COLOR_RGB2GRAY)[alpha[::3, ::3] > 127]
    light_ink = np.count_nonzero(visible < DARK_INK) < LEAST_DARK_INK * visible.size
    page = Image.new("RGB", alpha.shape[::-1], DARK_PAGE if light_ink else LIGHT_PAGE)
    layer = Image.fromarray(rgba)
    page.paste(layer, mask=layer)
    return np.asarray(page)
