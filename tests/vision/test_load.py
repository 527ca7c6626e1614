import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps, TiffImagePlugin

from gridglance.solver import GridglanceError
from gridglance.vision.image.load import count_pages, load_image

QUADRANTS = np.array([[(220, 30, 40), (20, 160, 60)], [(30, 60, 210), (245, 240, 235)]], np.uint8)
ORIGINAL = QUADRANTS.repeat(48, axis=0).repeat(64, axis=1)
GREYS = np.tile(np.arange(256, dtype=np.uint8), (8, 1))


def saved(image, form, **options):
    file = io.BytesIO()
    image = Image.fromarray(image) if isinstance(image, np.ndarray) else image
    image.save(file, form, **options)
    return file.getvalue()


def assert_shows_original(pixels, tolerance=6):
    assert pixels.shape == ORIGINAL.shape
    assert pixels.dtype == np.uint8
    assert np.abs(pixels[24::48, 32::64].astype(int) - QUADRANTS).max() <= tolerance


def png_chunk(kind, data):
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


def display_p3_profile():
    """sRGB's profile with the primaries of Display P3, which shares its tone curve."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.51512, 0.24120, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.15710, 0.06657, 0.78407),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(65536 * value) for value in xyz))
    return bytes(profile)


@pytest.mark.parametrize(
    ("form", "mode", "options"),
    [
        ("PNG", "RGB", {}),
        ("PNG", "RGBA", {}),
        ("PNG", "P", {}),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("WEBP", "RGB", {}),
        ("AVIF", "RGB", {}),
        ("GIF", "P", {}),
        ("BMP", "RGB", {}),
        ("TIFF", "RGB", {"compression": "tiff_lzw"}),
        ("TIFF", "CMYK", {}),
    ],
)
def test_each_form_gives_the_same_picture(form, mode, options):
    image = Image.fromarray(ORIGINAL).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert_shows_original(load_image(saved(image, form, **options)))


def test_heic_is_read_with_the_extra_and_explained_without(monkeypatch):
    import pillow_heif

    file = io.BytesIO()
    pillow_heif.from_pillow(Image.fromarray(ORIGINAL)).save(file, quality=90)
    assert_shows_original(load_image(file.getvalue()))
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(GridglanceError, match=r"a\.heic is a HEIC image.*pillow-heif"):
        load_image(file.getvalue(), "a.heic")


def test_sixteen_bit_colour():
    deep = ORIGINAL[..., ::-1].astype(np.uint16) * 257
    assert_shows_original(load_image(cv2.imencode(".png", deep)[1].tobytes()), tolerance=0)


@pytest.mark.parametrize(
    ("form", "levels"),
    [
        ("PNG", GREYS),
        ("PNG", GREYS.astype(np.uint16) * 257),
        ("TIFF", GREYS.astype(np.uint16) * 257),
        ("TIFF", GREYS.astype(np.float32) / 255),
    ],
)
def test_grey_of_any_depth_keeps_its_levels(form, levels):
    assert (load_image(saved(levels, form)) == GREYS[..., None]).all()


def test_deep_grey_keeps_its_transparency():
    levels = np.zeros((60, 60), np.uint16)
    levels[20:40, 20:40] = 300
    pixels = load_image(saved(levels, "PNG", transparency=0))
    assert (pixels[0, 0, 0], pixels[30, 30, 0]) == (255, 1)


def test_a_long_text_chunk_is_no_damage():
    data = saved(ORIGINAL, "PNG")
    history = png_chunk(b"zTXt", b"History\0\0" + zlib.compress(b"edit " * 1_000_000))
    assert_shows_original(load_image(data[:33] + history + data[33:]), 0)


def test_running_out_of_memory_is_no_damage(monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(np, "empty", fail)
    with pytest.raises(MemoryError):
        load_image(Image.fromarray(ORIGINAL))


def test_an_animation_gives_its_first_frame():
    later = Image.new("RGB", ORIGINAL.shape[1::-1])
    assert_shows_original(load_image(saved(ORIGINAL, "GIF", save_all=True, append_images=[later])))


@pytest.mark.parametrize("form", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_upright(form, orientation):
    stored = Image.fromarray(ORIGINAL)
    stored.getexif()[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    stored = Image.fromarray(np.asarray(ImageOps.exif_transpose(stored)))
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert_shows_original(load_image(saved(stored, form, exif=exif)))


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_display_p3_becomes_srgb(mode):
    p3 = display_p3_profile()
    wide = ImageCms.profileToProfile(
        Image.fromarray(ORIGINAL), ImageCms.createProfile("sRGB"), io.BytesIO(p3)
    )
    assert np.abs(np.asarray(wide).astype(int) - ORIGINAL).max() > 20
    assert_shows_original(load_image(saved(wide.convert(mode), "PNG", icc_profile=p3)), 3)


def test_a_broken_profile_is_ignored():
    assert_shows_original(load_image(saved(ORIGINAL, "PNG", icc_profile=b"nonsense")), 0)


@pytest.mark.parametrize("ink", [0, 255])
def test_ink_on_a_transparent_page_stays_visible(ink):
    rgba = np.full((60, 60, 4), ink, np.uint8)
    rgba[..., 3] = 0
    rgba[20:40, 20:40, 3] = 255
    pixels = load_image(saved(rgba, "PNG")).astype(int)
    assert (pixels[30, 30] == ink).all()
    assert np.abs(pixels[0, 0] - ink).min() > 200


def test_a_transparent_palette_entry_becomes_the_page():
    image = Image.new("P", (40, 40), 0)
    image.putpalette([0, 0, 0, 10, 10, 10])
    image.paste(1, (10, 10, 30, 30))
    pixels = load_image(saved(image, "PNG", transparency=0))
    assert (pixels[0, 0].tolist(), pixels[20, 20].tolist()) == ([255] * 3, [10] * 3)


def test_a_long_screenshot_is_whole():
    long = np.random.default_rng(0).integers(0, 256, (20_000, 9, 3), np.uint8)
    assert (load_image(saved(long, "BMP")) == long).all()


def test_a_pillow_image_is_converted_and_left_alone():
    image = Image.fromarray(ORIGINAL).convert("RGBA")
    assert_shows_original(load_image(image), 0)
    assert image.mode == "RGBA"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF"])
@pytest.mark.parametrize("kept", [0.02, 0.5, 0.9])
def test_a_cut_off_file_is_refused(form, kept):
    data = saved(np.random.default_rng(0).integers(0, 256, (90, 90, 3), np.uint8), form)
    with pytest.raises(GridglanceError, match=r"^half\.img is .*damaged"):
        load_image(data[: round(kept * len(data))], "half.img")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("side", [11_000, 30_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    no_pixels = b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", b"")
    with pytest.raises(GridglanceError, match="120 megapixels"):
        load_image(no_pixels)


@pytest.mark.parametrize("source", [b"", Image.new("RGB", (0, 0))])
def test_nothing_is_refused_as_empty(source):
    with pytest.raises(GridglanceError, match="is empty"):
        load_image(source)


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=60)
@given(st.sampled_from(["PNG", "JPEG", "WEBP"]), st.floats(0, 0.999), st.integers(0, 255))
def test_a_damaged_byte_gives_pixels_or_our_error(form, place, value):
    data = bytearray(saved(ORIGINAL[::4, ::4], form))
    data[int(place * len(data))] = value
    try:
        assert load_image(bytes(data)).shape[2] == 3
    except GridglanceError as error:
        assert str(error).startswith("The image ")


def tiff_of(shades, previews=()):
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as pages:
        for shade in shades:
            kind = {254: int(shade in previews)}
            Image.new("L", (8 + shade, 8), shade).save(pages, "TIFF", tiffinfo=kind)
            pages.newFrame()
    return file.getvalue()


def test_a_tiff_gives_each_page_but_no_preview():
    data = tiff_of([10, 20, 30], previews=[20])
    pages = [load_image(data, page=page) for page in range(count_pages(data))]
    assert [(page.shape[1], page[0, 0, 0]) for page in pages] == [(18, 10), (38, 30)]


def test_too_many_pages_are_refused():
    with pytest.raises(GridglanceError, match="limit of 100 pages"):
        count_pages(tiff_of([1] * 101))


@pytest.mark.parametrize("size", [(1, 200_000), (200_000, 1)])
def test_an_endless_strip_is_refused_from_the_header(size):
    file = io.BytesIO()
    Image.new("1", size).save(file, "PNG")
    with pytest.raises(GridglanceError, match="past the limit of 65,535 a side"):
        load_image(file.getvalue()[:60])
