"""The fonts and pictures that a screen may be drawn from."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gridglance.vision.image.grid import Pixels
from tools.drawing.block_digits import block_digit

CHECKOUT = Path(__file__).resolve().parents[2]
ASSETS = CHECKOUT / "build" / "assets"
WORKSHOP = CHECKOUT / "build" / "training"
BLOCKS = Path("blocks")
"""No folder: a number in it stands for one of the fonts of block_digits.py."""
FRUITS = ("apple", "grape", "banana", "melon")
SPRITE_SIDE = 128
MASTER_SIZE = 88
COMMON_FAMILY_WEIGHT = 4
# Pixel, segment and squared-off type, as small games use it.
BLOCKY_FONTS = (
    "silkscreen", "tiny5", "micro-5", "jersey-10", "jersey-15",
    "dotgothic16", "quantico", "geo", "aldrich", "kode-mono",
    "tektur",
)  # fmt: skip


@dataclass(frozen=True)
class Assets:
    families: tuple[tuple[Path, ...], ...]
    """Each family's font files, lightest first."""
    fruit_sets: tuple[tuple[Path, ...], ...]
    food: tuple[Path, ...]
    others: tuple[Path, ...]
    held_out: bool = False

    @property
    def blocky(self) -> Assets:
        """With only those fonts, and as many that are made of blocks."""
        own = tuple(family for family in self.families if family[0].parent.name in BLOCKY_FONTS)
        made = tuple((BLOCKS / str(number),) for number in range(20 * len(BLOCKY_FONTS)))
        return replace(self, families=own * 20 + made)


@cache
def fetched_assets(split: str) -> Assets:
    root = ASSETS / split
    if not root.is_dir():
        raise SystemExit(f"{root} is missing: run `python -m tools.fetch_assets` first.")
    families = []
    for folder in sorted((root / "fonts").iterdir()):
        family = tuple(sorted(sorted(folder.iterdir()), key=stroke_weight))
        families += [family] * (COMMON_FAMILY_WEIGHT if folder.suffix == ".common" else 1)
    return Assets(
        tuple(families),
        tuple(tuple(f / f"{n}.png" for n in FRUITS) for f in sorted(root.glob("art/*/fruit"))),
        tuple(sorted(root.glob("art/*/food/*.png"))),
        tuple(p for p in sorted(root.glob("art/*/other/*.png")) if is_solid(p)),
        held_out=split == "held-out",
    )


@cache
def bundled_assets() -> Assets:
    """The package's own font and fruit, for tests, which download nothing."""
    folder = CHECKOUT / "vision" / "draw" / "assets"
    art = CHECKOUT / "vision" / "families" / "fruit" / "assets"
    fruit = tuple(art / f"{name}.png" for name in FRUITS)
    family = tuple(sorted(folder.glob("*.[ot]tf"), key=stroke_weight))
    return Assets((family,), (fruit,), fruit, fruit)


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, MASTER_SIZE, layout_engine=ImageFont.Layout.BASIC)


@cache
def glyph(path: Path, character: str) -> Pixels:
    """One character's coverage, as wide as its advance, with the baseline at MASTER_SIZE."""
    if path.parent == BLOCKS:
        return _block_glyph(int(path.name), character)
    font = _font(path)
    left, _, right, _ = font.getbbox(character, anchor="ls")
    left = min(left, 0)
    width = max(font.getlength(character), right) - left
    image = Image.new("L", (int(width) + 1, MASTER_SIZE * 4 // 3))
    ImageDraw.Draw(image).text((-left, MASTER_SIZE), character, 255, font, anchor="ls")
    return np.asarray(image)


def _block_glyph(number: int, character: str) -> Pixels:
    if not character.isdigit():
        return glyph(bundled_assets().families[0][-1], character)
    shape = block_digit(number, int(character), MASTER_SIZE * 3 // 4)
    return np.pad(shape, ((MASTER_SIZE - len(shape), MASTER_SIZE // 3), (0, 0)))


@cache
def digit_extent(path: Path) -> tuple[int, int]:
    """The top row and the height of this font's 8 in `glyph`."""
    _, top, _, height = cv2.boundingRect(glyph(path, "8"))
    return top, height


@cache
def stroke_weight(path: Path) -> float:
    """Stroke width over digit height: a stroke's area is its width times half its outline."""
    ink = np.hstack([glyph(path, digit) for digit in "123456789"]) / 255
    return float(2 * ink.sum() / np.hypot(*np.gradient(ink)).sum()) / digit_extent(path)[1]


@cache
def sprite(path: Path) -> Pixels:
    """RGBA, trimmed to what is visible."""
    image = Image.open(path).convert("RGBA")
    return np.asarray(image.crop(image.getbbox()))


def is_solid(path: Path) -> bool:
    """Whether a picture could be a game piece: compact, and neither a wisp nor a full square."""
    alpha = sprite(path)[..., 3]
    return 0.3 < alpha.sum() / 255 / max(alpha.shape) ** 2 < 0.86
