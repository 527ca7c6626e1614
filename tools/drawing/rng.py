"""Seeded choices of numbers and colours."""

from __future__ import annotations

import colorsys
import math
import random
from functools import cached_property
from typing import TypeVar

import numpy as np

from gridglance.vision.reading import Colour

Option = TypeVar("Option")
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


class Rng(random.Random):
    @cached_property
    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(63))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, weights: dict[Option, float]) -> Option:
        return self.choices(list(weights), list(weights.values()))[0]

    def spread(self, low: float, high: float) -> float:
        """Uniform in the logarithm, which suits sizes and contrasts."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def either_way(self, reach: float) -> float:
        return self.uniform(-reach, reach)

    def colour(
        self,
        lightness: tuple[float, float] = (0.1, 0.9),
        saturation: tuple[float, float] = (0.2, 1),
        hue: tuple[float, float] = (0, 1),
    ) -> Colour:
        shares = colorsys.hls_to_rgb(
            self.uniform(*hue) % 1, self.uniform(*lightness), self.uniform(*saturation)
        )
        red, green, blue = (round(share * 255) for share in shares)
        return red, green, blue

    def surface(self) -> Colour:
        """A background as apps choose them: mostly near white or near black."""
        kind = self.pick({"white": 3, "pale": 3, "black": 0.6, "dark": 2.4, "coloured": 1.4})
        if kind in ("white", "black"):
            return WHITE if kind == "white" else BLACK
        lightness = {"pale": (0.8, 0.98), "dark": (0.05, 0.28), "coloured": (0.28, 0.8)}[kind]
        return self.colour(lightness, (0, 0.7))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def brightness(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def opposite(colour: Colour) -> Colour:
    return BLACK if brightness(colour) > 125 else WHITE


def legible(ink: Colour, paper: Colour, contrast: float = 36) -> Colour:
    """Push an ink until it is `contrast` grey levels from its paper; hue counts a little."""
    while abs(brightness(ink) - brightness(paper)) + math.dist(ink, paper) / 10 < contrast:
        ink = mix(ink, opposite(paper), 0.15)
    return ink
