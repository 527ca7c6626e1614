"""Crowns, suns, moons, crosses and signs, each drawn afresh so that no two apps share one."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets, glyph
from tools.drawing.pictures import restyled
from tools.drawing.rng import BLACK, Rng, mix

SIDE = 96
TYPED = 0.25  # of the crosses and signs: plain web pages set them in type


class Stencil:
    """A shape in the unit square."""

    def __init__(self) -> None:
        self.mask = np.zeros((SIDE, SIDE), np.uint8)

    def polygon(self, points: ArrayLike, level: int = 255) -> None:
        corners = np.round(np.asarray(points) * (SIDE - 1)).astype(np.int32)
        cv2.fillPoly(self.mask, [corners], level, cv2.LINE_AA)

    def disc(self, x: float, y: float, radius: float, level: int = 255) -> None:
        centre = round(x * SIDE), round(y * SIDE)
        cv2.circle(self.mask, centre, round(radius * SIDE), level, -1, cv2.LINE_AA)

    def stroke(self, start: ArrayLike, end: ArrayLike, width: float, rounded: bool) -> None:
        start, end = np.asarray(start, float), np.asarray(end, float)
        aside = (end - start)[::-1] * (1, -1) * width / 2 / np.linalg.norm(end - start)
        self.polygon([start + aside, end + aside, end - aside, start - aside])
        for x, y in (start, end) if rounded else ():
            self.disc(x, y, width / 2)

    def hollow(self, width: float) -> None:
        depth = cv2.distanceTransform(np.pad(self.mask, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        self.mask[depth > width * SIDE] = 0


def inked(mask: Pixels, colour: Colour) -> Pixels:
    image = Image.new("RGBA", mask.shape[::-1], colour)
    image.putalpha(Image.fromarray(mask))
    return np.asarray(image.crop(image.getbbox()))


def typed(rng: Rng, assets: Assets, character: str, colour: Colour) -> Pixels:
    return inked(glyph(rng.choice(rng.choice(assets.families)), character), colour)


def _finished(rng: Rng, shape: Stencil, colour: Colour) -> Pixels:
    finish = rng.pick({"plain": 5, "outlined": 4, "shaded": 1.5, "hollow": 1.2})
    if finish == "hollow":
        shape.hollow(rng.uniform(0.06, 0.11))
    trim = mix(colour, BLACK, rng.uniform(0.15, 0.7))
    return restyled(inked(shape.mask, colour), finish, trim, rng.randint(3, 7))


def _spokes(count: int, reaches: list[float], turn: float = 0) -> list[tuple[float, float]]:
    angles = np.arange(count * len(reaches)) * 2 * np.pi / count / len(reaches) + turn
    return [
        (0.5 + reach * np.sin(angle), 0.5 - reach * np.cos(angle))
        for angle, reach in zip(angles, reaches * count, strict=True)
    ]


def crown(rng: Rng, colour: Colour) -> Pixels:
    """A crown, or with a stem a chess queen."""
    shape, tips, stem = Stencil(), rng.choice([3, 3, 4, 5, 5]), rng.chance(0.2)
    foot, waist = (0.45, 0.36) if stem else (rng.uniform(0.62, 0.8), rng.uniform(0.1, 0.26))
    reach = 0.28 if stem else 0.42
    droop, notch = rng.uniform(0, 0.2) * foot, foot * rng.uniform(0.5, 0.8)
    ball = rng.uniform(0.04, 0.08) * rng.chance(0.6)
    top = []
    for step, across in enumerate(np.linspace(-1, 1, 2 * tips - 1)):
        top.append((0.5 + reach * across, notch if step % 2 else 0.09 + droop * across**2))
    shape.polygon([(waist, foot), *top, (1 - waist, foot)])
    for x, y in top[::2]:
        shape.disc(x, y, ball)
    if stem:
        shape.polygon([(0.42, foot), (0.58, foot), (0.68, 0.85), (0.32, 0.85)])
        foot, waist = 0.8, 0.25
    if stem or rng.chance(0.75):
        band = foot + rng.uniform(0.04, 0.12)
        shape.stroke((waist, band), (1 - waist, band), 0.11, rng.chance(0.5))
    return _finished(rng, shape, colour)


def star(rng: Rng, colour: Colour) -> Pixels:
    shape = Stencil()
    shape.polygon(_spokes(5, [0.5, rng.uniform(0.19, 0.28)]))
    return _finished(rng, shape, colour)


def sun(rng: Rng, colour: Colour) -> Pixels:
    shape, rays = Stencil(), rng.pick({"none": 5, "lines": 3, "spikes": 2})
    count, core = rng.choice([8, 8, 8, 10, 12]), rng.uniform(0.19, 0.3)
    shape.disc(0.5, 0.5, 0.48 if rays == "none" else core)
    if rays == "spikes":
        shape.polygon(_spokes(count, [0.5, core * 0.95]))
    elif rays == "lines":
        width = rng.uniform(0.04, 0.09)
        for ends in zip(_spokes(count, [core + 0.1]), _spokes(count, [0.45]), strict=True):
            shape.stroke(*ends, width, rounded=True)
    return _finished(rng, shape, colour)


def moon(rng: Rng, colour: Colour) -> Pixels:
    shape, facing = Stencil(), rng.uniform(0, 2 * np.pi)
    bite = rng.uniform(0.32, 0.48)
    away = rng.uniform(0.26, 0.5) + bite - 0.48
    away = max(away, 0.58 - bite)
    shape.disc(0.5, 0.5, 0.48)
    shape.disc(0.5 + away * np.cos(facing), 0.5 + away * np.sin(facing), bite, level=0)
    return _finished(rng, shape, colour)


def cross(rng: Rng, assets: Assets, colour: Colour) -> Pixels:
    if rng.chance(TYPED):
        return typed(rng, assets, rng.choice("xX"), colour)
    shape, width, rounded = Stencil(), rng.spread(0.1, 0.27), rng.chance(0.5)
    side = rng.pick({0.14: 4, rng.uniform(0.14, 0.22): 1})
    for top in (0.14, 0.86):
        shape.stroke((side, top), (1 - side, 1 - top), width, rounded)
    return inked(shape.mask, colour)


def equals(rng: Rng, assets: Assets, colour: Colour) -> Pixels:
    if rng.chance(TYPED):
        return typed(rng, assets, "=", colour)
    shape, width, rounded = Stencil(), rng.spread(0.1, 0.24), rng.chance(0.4)
    apart = (width + rng.uniform(0.15, 0.32)) / 2
    for down in (0.5 - apart, 0.5 + apart):
        shape.stroke((0.12, down), (0.88, down), width, rounded)
    return inked(shape.mask, colour)


def dot(colour: Colour) -> Pixels:
    shape = Stencil()
    shape.disc(0.5, 0.5, 0.48)
    return inked(shape.mask, colour)
