"""Anti-aliased shapes, text, pictures and textures."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.reading import Colour, Point
from tools.drawing.assets import digit_extent, glyph
from tools.drawing.rng import Rng

OVERSAMPLING = 3


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Box:
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def side(self) -> float:
        return min(self.width, self.height)

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        return self.x + across * self.width, self.y + down * self.height

    def inset(self, margin: float) -> Box:
        return Box.around(self.centre, self.width - 2 * margin, self.height - 2 * margin)

    def moved(self, across: float, down: float) -> Box:
        return self._replace(x=self.x + across, y=self.y + down)

    def pixels(self) -> tuple[int, int, int, int]:
        left, top = round(self.x), round(self.y)
        return left, top, max(round(self.right), left + 1), max(round(self.bottom), top + 1)


@lru_cache(maxsize=256)
def _rounded_mask(width: int, height: int, radius: int, stroke: int) -> Image.Image:
    factor = OVERSAMPLING if width * height < 200**2 else 1
    mask = Image.new("L", (width * factor, height * factor))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, mask.width - 1, mask.height - 1),
        min(radius * factor, min(mask.size) // 2),
        fill=None if stroke else 255,
        outline=255,
        width=stroke * factor,
    )
    return mask.reduce(factor)


@lru_cache(maxsize=512)
def _text_mask(text: str, font: Path, height: float, stretch: float) -> Image.Image:
    master = np.hstack([glyph(font, character) for character in text])
    scale = height / digit_extent(font)[1]
    size = max(round(master.shape[1] * scale * stretch), 1), max(round(len(master) * scale), 1)
    return Image.fromarray(cv2.resize(master, size, interpolation=cv2.INTER_AREA))


class Canvas:
    def __init__(self, width: float, height: float, colour: Colour) -> None:
        self.image = Image.new("RGB", (round(width), round(height)), colour)
        self.box = Box(0, 0, *self.image.size)

    def fill(self, box: Box, colour: Colour, radius: float = 0, stroke: float = 0) -> None:
        """A solid box, or with `stroke` only its outline."""
        left, top, right, bottom = box.pixels()
        mask = None
        if radius >= 1 or stroke:
            line = max(round(stroke), 1) if stroke else 0
            mask = _rounded_mask(right - left, bottom - top, round(radius), line)
        self.image.paste(colour, (left, top, right, bottom), mask)

    def polygon(self, points: list[Point], colour: Colour) -> None:
        ImageDraw.Draw(self.image).polygon(points, colour)

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        ImageDraw.Draw(self.image).line([start, end], colour, max(round(width), 1))

    def curves(self, paths: list[Floats], colour: Colour, width: float) -> None:
        points = np.vstack(paths)
        low = np.floor(points.min(axis=0) - width).astype(int)
        size = (np.ceil(points.max(axis=0) + width).astype(int) - low) * OVERSAMPLING
        mask = np.zeros(size[::-1], np.uint8)
        fine = [((path - low) * OVERSAMPLING).astype(np.int32) for path in paths]
        cv2.polylines(mask, fine, False, 255, max(round(width * OVERSAMPLING), 2))
        self.image.paste(colour, tuple(low.tolist()), Image.fromarray(mask).reduce(OVERSAMPLING))

    def text(
        self,
        text: str,
        centre: Point,
        height: float,
        font: Path,
        colour: Colour,
        stretch: float = 1,
        room: float = np.inf,
    ) -> None:
        """`height` is that of a digit; text wider than `room` is squeezed to fit."""
        mask = _text_mask(text, font, height, stretch)
        if mask.width > room:
            mask = _text_mask(text, font, height, stretch * room / mask.width)
        top, master_height = digit_extent(font)
        above = (top / master_height + 0.5) * height
        self.image.paste(
            colour, (round(centre[0] - mask.width / 2), round(centre[1] - above)), mask
        )

    def picture(self, rgba: Pixels, centre: Point, side: float) -> None:
        scale = side / max(rgba.shape[:2])
        size = max(round(rgba.shape[1] * scale), 1), max(round(rgba.shape[0] * scale), 1)
        scaled = Image.fromarray(rgba).resize(size, Image.Resampling.HAMMING)
        self.image.paste(scaled, Box.around(centre, *size).pixels()[:2], scaled)

    def roughen(self, box: Box, rng: Rng, texture: str, depth: float) -> None:
        """Add a texture whose typical swing is `depth` grey levels."""
        area = box.pixels()
        patch = np.asarray(self.image.crop(area))
        relief = (texture_field(rng, texture, *patch.shape[:2]) * depth).astype(np.int16)
        rough = cv2.add(patch, cv2.merge([relief] * 3), dtype=cv2.CV_8U)
        self.image.paste(Image.fromarray(rough), area[:2])

    def wash(self, box: Box, rng: Rng, colours: list[Colour], grain: int) -> None:
        """Blend colours smoothly over a box: a gradient, or with a finer grain a blurred scene."""
        left, top, right, bottom = box.pixels()
        choice = rng.arrays.integers(len(colours), size=(grain, rng.randint(1, grain)))
        coarse = np.array(colours, np.uint8)[choice]
        smooth = cv2.resize(coarse, (right - left, bottom - top), interpolation=cv2.INTER_CUBIC)
        self.image.paste(Image.fromarray(smooth), (left, top))

    def dim(self, colour: Colour, share: float) -> None:
        self.image = Image.blend(self.image, Image.new("RGB", self.image.size, colour), share)


def texture_field(rng: Rng, texture: str, height: int, width: int) -> Floats:
    def noise(across: float, down: float) -> Floats:
        shape = int(height / down) + 2, int(width / across) + 2
        coarse = rng.arrays.standard_normal(shape, np.float32)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_LINEAR)

    if texture == "wood":
        grain = rng.uniform(30, 200), rng.uniform(1.2, 5)
        return noise(*grain) if rng.chance(0.5) else noise(*grain[::-1])
    if texture == "paper":
        grain = rng.spread(1.2, 6)
        return noise(grain, grain)
    if texture == "clouds":
        grain = rng.spread(8, 120)
        return noise(grain, grain)
    period = rng.uniform(1, 4)
    across, down = (np.arange(length, dtype=np.float32) / period for length in (width, height))
    if texture == "ripples":
        return np.sin(np.hypot(down[:, None], across) / 2) * 1.4
    if texture == "weave":
        return np.sin(down)[:, None] * np.sin(across) * 1.5
    return np.sin(down[:, None] + across * rng.choice([-1, 0, 1]))
