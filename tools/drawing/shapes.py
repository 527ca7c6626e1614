"""Artwork made from geometry: shaded fruit with stems and leaves, and flat shapes."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.reading import Colour, Point
from tools.drawing.rng import BLACK, WHITE, Rng, mix

SIDE = 160  # pixels; points are given as shares of it
TURN = np.linspace(0, 2 * np.pi, 40, endpoint=False)
_DOWN, _ACROSS = np.mgrid[:SIDE, :SIDE].astype(np.float32) / SIDE


def _oval(centre: Point, across: float, down: float, tilt: float = 0) -> Floats:
    turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    return np.c_[across * np.cos(TURN), down * np.sin(TURN)] @ turn + centre


class _Artist:
    """Paints part over part, all in one manner."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        self.shading = rng.pick({0: 1, rng.uniform(0.3, 1.1): 3})
        self.gloss = rng.uniform(0.2, 0.9) * rng.chance(0.6)
        self.outline = rng.pick({0: 2, 2: 2, 4: 1, 6: 0.5})
        self.darkness = rng.uniform(0.3, 1)
        self.sheet = np.zeros((SIDE, SIDE, 4), np.uint8)

    def part(self, outline: Floats, colour: Colour) -> None:
        points = (outline * SIDE).round().astype(np.int32)
        inside = cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [points], 1) > 0
        x, y = outline.min(axis=0) + np.ptp(outline, axis=0) * 0.33
        away = np.hypot(_ACROSS[inside] - x, _DOWN[inside] - y)[:, None] / np.ptp(outline, 0).max()
        lit = np.array(colour) * (1 + self.shading * (0.25 - away))
        lit += (255 - lit) * self.gloss * np.exp(-((away / 0.11) ** 2))
        self.sheet[inside] = np.c_[lit.clip(0, 255), np.full(len(lit), 255)]
        if self.outline:
            edge = (*mix(colour, BLACK, self.darkness), 255)
            cv2.polylines(self.sheet, [points], True, edge, self.outline)

    def rule(self, lines: list[Floats], colour: Colour, width: int) -> None:
        """A pattern on what is painted so far."""
        alpha = self.sheet[..., 3].copy()
        points = [(line * SIDE).astype(np.int32) for line in lines]
        cv2.polylines(self.sheet, points, False, (*colour, 255), width)
        self.sheet[..., 3] = alpha

    def stalk(self, foot: Point, leaves: int) -> None:
        rng, (x, y) = self.rng, foot
        height, lean = rng.uniform(0.05, y - 0.04), rng.either_way(0.07)
        wood = rng.colour((0.15, 0.35), (0.4, 0.8), (0.05, 0.3))
        self.part(_oval((x + lean / 2, y - height / 2), 0.018, height * 0.6, lean / height), wood)
        for side in rng.sample([-1, 1], leaves):
            length = rng.uniform(0.07, 0.15)
            centre = x + side * length, max(y - height * 0.7, 0.09)
            green = rng.colour((0.25, 0.5), (0.4, 0.9), (0.22, 0.38))
            self.part(_oval(centre, length, length * 0.42, -side * rng.uniform(0, 0.6)), green)

    def finished(self) -> Pixels:
        image = Image.fromarray(self.sheet)
        self.sheet = np.zeros_like(self.sheet)
        return np.asarray(image.crop(image.getbbox()))


def _apple(artist: _Artist, rng: Rng) -> None:
    body = _oval((0.5, 0.61), rng.uniform(0.32, 0.39), rng.uniform(0.31, 0.36))
    dent = np.exp(-(((body[:, 0] - 0.5) / 0.1) ** 2)) * rng.uniform(0, 0.2)
    body[:, 1] += (0.61 - body[:, 1]) * dent
    artist.part(body, rng.colour((0.35, 0.55), (0.6, 1), (-0.03, 0.03)))
    artist.stalk((0.5, 0.32), rng.randint(0, 2))


def _grapes(artist: _Artist, rng: Rng) -> None:
    colour = rng.colour((0.25, 0.55), (0.3, 0.8), (0.7, 0.92))
    rows = rng.choice([(3, 2, 1), (2, 3, 2, 1), (4, 3, 2, 1), (3, 4, 3, 2, 1), (5, 4, 3, 2, 1)])
    step, lean = 0.68 / len(rows), rng.either_way(0.25) * rng.chance(0.4)
    artist.stalk((0.5, 0.28), rng.randint(0, 2))
    for row, count in reversed(list(enumerate(rows))):
        for place in np.arange(count) - (count - 1) / 2:
            centre = 0.5 + (place + lean * row) * step, 0.26 + (row + 0.5) * step * 0.95
            berry = _oval(centre, step * 0.6, step * 0.62)
            artist.part(berry, mix(colour, BLACK, rng.uniform(0, 0.25)))


def _bananas(artist: _Artist, rng: Rng) -> None:
    colour = rng.colour((0.48, 0.8), (0.8, 1), (0.12, 0.16))
    along, count = np.linspace(0, 1, 16)[:, None], rng.randint(1, 4)
    girth = np.sin(along * np.pi) ** 0.6 * rng.uniform(0.06, 0.12) + 0.012
    for finger in range(count):
        tip = np.array([0.08 + 0.05 * finger, 0.8 + (finger - count + 1) * 0.13])
        bend = np.array([0.95, tip[1] + 0.12])
        spine = (1 - along) ** 2 * (0.75, 0.1) + 2 * along * (1 - along) * bend + along**2 * tip
        normal = np.gradient(spine, axis=0)[:, ::-1] * (1, -1)
        normal *= girth / np.linalg.norm(normal, axis=1, keepdims=True)
        pale = mix(colour, WHITE, rng.uniform(0.5, 0.9) * rng.chance(0.15))
        artist.part(np.r_[spine + normal, (spine - normal)[::-1]], pale)
    artist.part(_oval((0.75, 0.1), 0.03, 0.05), (90, 60, 25))


def _melon(artist: _Artist, rng: Rng) -> None:
    colour = rng.colour((0.35, 0.75), (0.3, 0.7), (0.17, 0.36))
    artist.part(_oval((0.5, 0.6), rng.uniform(0.33, 0.42), 0.36), colour)
    offsets = np.arange(-1, 1, rng.uniform(0.09, 0.2))
    pattern = rng.pick({"net": 3, "stripes": 2, "plain": 0.5})
    if pattern == "net":
        lines = [np.array([[k + a, 0], [k + 1 - a, 1]]) for k in offsets for a in (0, 1)]
        artist.rule(lines, mix(colour, WHITE, rng.uniform(0.4, 0.9)), rng.randint(1, 3))
    elif pattern == "stripes":
        lines = [_oval((0.5, 0.6), k, 0.36) for k in offsets[offsets > 0]]
        artist.rule(lines, mix(colour, BLACK, rng.uniform(0.2, 0.6)), rng.randint(2, 7))
    artist.stalk((0.5, 0.26), rng.pick({0: 3, 1: 1}))


def made_fruit(rng: Rng) -> list[Pixels]:
    """Apple, grapes, bananas and melon, never twice the same."""
    artist, fruit = _Artist(rng), []
    for paint in (_apple, _grapes, _bananas, _melon):
        paint(artist, rng)
        fruit.append(np.ascontiguousarray(artist.finished()[:, :: rng.choice([1, -1])]))
    return fruit


def _star(points: int, waist: float, start: float = -np.pi / 2) -> Floats:
    angles = start + np.arange(2 * points) * np.pi / points
    reach = 0.46 * np.resize([1, waist], 2 * points)
    return 0.5 + reach[:, None] * np.c_[np.cos(angles), np.sin(angles)]


_HALF = np.linspace(0.7, 2 * np.pi - 0.7, 20)
FLAT_SHAPES = (
    _oval((0.5, 0.5), 0.46, 0.46),
    _star(4, np.cos(np.pi / 4), np.pi / 4),
    _star(4, np.cos(np.pi / 4)),
    _star(3, np.cos(np.pi / 3)),
    _star(5, np.cos(np.pi / 5)),
    _star(5, 0.48),
    _star(4, 0.4),
    _star(9, 0.68),
    np.r_[
        0.5 + 0.46 * np.c_[np.cos(_HALF), np.sin(_HALF)],
        (0.64, 0.5) + 0.3 * np.c_[np.cos(_HALF), np.sin(_HALF)][::-1],
    ],
)


def flat_shapes(rng: Rng, count: int) -> list[Pixels]:
    """Discs, squares, stars and the like, each in a colour of its own."""
    artist, shapes, first = _Artist(rng), [], rng.random()
    if rng.chance(0.7):
        artist.shading = artist.gloss = 0
    for index, outline in enumerate(rng.sample(FLAT_SHAPES * (1 + count // 10), count)):
        hue = first + index / count
        colour = rng.colour((0.3, 0.7), (0.5, 1), (hue, hue))
        artist.part(outline, rng.pick({colour: 8, rng.choice([BLACK, WHITE]): index == 0}))
        shapes.append(artist.finished())
    return shapes
