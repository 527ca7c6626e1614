"""The paths of marks that a player makes, in a square from -1 to 1."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats
from tools.drawing.rng import Rng

SHAPES = {
    "cross": 6, "tick": 3, "ring": 4, "triangle": 2.5, "square": 1, "slash": 1.5, "dash": 1,
    "plus": 0.7, "zigzag": 2, "loops": 1.5, "spiral": 0.7, "star": 1, "arrow": 1, "hash": 0.5,
    "query": 1, "doodle": 2,
}  # fmt: skip
STEPS = 12  # points on each straight leg, so that a hand's tremor can bend it


def _legs(*corners: tuple[float, float]) -> Floats:
    points = np.array(corners, np.float32)
    places = np.linspace(0, len(points) - 1, STEPS * (len(points) - 1))
    return np.stack([np.interp(places, range(len(points)), axis) for axis in points.T], axis=1)


def _arc(start: float, turns: float, radius: float | Floats = 1) -> Floats:
    angles = 2 * np.pi * np.linspace(start, start + turns, 60)
    return np.stack([radius * np.cos(angles), radius * np.sin(angles)], axis=1)


def wandering(rng: Rng, bends: int, count: int = 60) -> Floats:
    """A smooth path through the square, which turns about `bends` times."""
    along = np.linspace(0, np.pi, count)[:, None, None]
    orders = np.arange(1, bends + 1)[:, None]
    sway = rng.arrays.normal(0, 1, (bends, 2)) / orders
    path = (sway * np.cos(orders * along)).sum(axis=1)
    return path / np.abs(path).max()


def paths_of(rng: Rng, shape: str) -> list[Floats]:
    """One path for each time that the pen is put down."""
    if shape == "ring":
        return [_arc(rng.random(), rng.uniform(0.92, 1.2))]
    if shape == "spiral":
        return [_arc(rng.random(), rng.uniform(2, 3.5), np.linspace(0.1, 1, 60))]
    if shape == "loops":
        return [_arc(0, rng.uniform(2, 4.5)) * (0.4, 0.8) + np.linspace((-0.6, 0), (0.6, 0), 60)]
    if shape == "zigzag":
        across = np.linspace(-1, 1, rng.randint(4, 10))
        return [_legs(*((x, (-1) ** k * rng.uniform(0.4, 1)) for k, x in enumerate(across)))]
    if shape == "star":
        return [_legs(*((np.sin(a), -np.cos(a)) for a in np.arange(6) * 0.8 * np.pi))]
    if shape == "query":
        hook = np.vstack([_arc(0.5, 0.7, 0.5) - (0, 0.5), _legs((0.1, 0), (0, 0.45))])
        return [hook, _legs((0, 0.9), (0, 1))]
    if shape == "doodle":
        return [wandering(rng, rng.randint(6, 14))]
    corners = {
        "cross": [[(-1, -1), (1, 1)], [(1, -1), (-1, 1)]],
        "tick": [[(-1, rng.uniform(-0.1, 0.4)), (-0.35, 0.9), (1, -0.9)]],
        "triangle": [[(0, -1), (1, 0.8), (-1, 0.8), (0, -1)]],
        "square": [[(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]],
        "slash": [[(lean := rng.choice([-1, 1]), -1), (-lean, 1)]],
        "dash": [[(-1, 0), (1, 0)]],
        "plus": [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]],
        "arrow": [[(-1, 0), (1, 0)], [(0.4, -0.5), (1, 0), (0.4, 0.5)]],
        "hash": [[(-1, k), (1, k)] for k in (-0.4, 0.4)] + [[(k, -1), (k, 1)] for k in (-0.4, 0.4)],
    }[shape]
    return [_legs(*path) for path in corners]


def turned(points: Floats, degrees: float) -> Floats:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return points @ np.array([[cosine, sine], [-sine, cosine]])


def by_hand(rng: Rng, paths: list[Floats], tremor: float) -> list[Floats]:
    """The same paths, tilted, squeezed and bent; with no tremor, as a program draws them."""
    tilt, squeeze = rng.either_way(100 * tremor), 1 - rng.arrays.uniform(0, 1.5 * tremor, 2)
    return [turned(path * squeeze + tremor * wandering(rng, 4, len(path)), tilt) for path in paths]
