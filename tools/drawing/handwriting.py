"""Digits written with a pen, no two alike."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Colour, Point
from tools.drawing.canvas import Canvas
from tools.drawing.rng import Rng

# Each way to write a digit, as points "xy" from 0 to 9 that the pen curves past. "|" lifts it.
FORMS = {
    "0": ["50 11 06 39 78 93 70 30", "60 20 05 29 69 95 80 41"],
    "1": ["50 49", "50 49", "13 60|60 59", "22 50|50 59|19 99"],
    "2": ["12 30 80 83 46 09|09 48 99", "11 50 92 66 29 08 26 68 99", "02 40 91 74 19|19 98"],
    "3": ["11 50 91 73 34|34 85 98 49 08", "10 80|80 34|34 94 98 49 08", "20 80 82 34|34 95 88 19"],
    "4": ["20 15|15 95|70 69", "60 06|06 96|70 79", "10 04 26 85|80 79", "40 06 36 96|63 69"],
    "5": ["90 20|20 14|14 53 96 79 29 08", "90 30|30 24|24 84 98 49 18", "80 20 13 64 97 59 08"],
    "6": ["70 31 06 29 79 96 54 16", "60 23 07 39 88 75 36 38", "81 50 12 08 59 97 65 17"],
    "7": ["00 90|90 54 39", "01 90|90 49|25 95", "12 10|10 90|90 59"],
    "8": ["81 40 01 34 87 69 19 17 63 91 60", "50 10 13 54 83 80 50|54 05 09 59 99 95 54"],
    "9": ["81 40 02 25 74 81|81 79", "81 40 02 25 74 81|81 96 69 18", "80 20 03 44 81|81 65 39"],
}


@dataclass(frozen=True)
class Hand:
    """One writer's habits. Lengths are shares of a digit's height."""

    forms: dict[str, str]
    slant: float
    width: float
    stroke: float
    tremor: float

    def write(
        self, canvas: Canvas, rng: Rng, text: str, centre: Point, height: float, ink: Colour
    ) -> None:
        for place, digit in enumerate(text):
            form = self.forms[digit] if rng.chance(0.85) else rng.choice(FORMS[digit])
            # One shift for each point, so that strokes which meet still do.
            shifts = rng.arrays.normal(0, self.tremor, (100, 2))
            slant, paths = self.slant + rng.either_way(0.1), []
            for stroke in form.split("|"):
                codes = np.array(stroke.split(), int)
                x, y = (np.stack(np.divmod(codes, 10), axis=1) / 9 - 0.5 + shifts[codes]).T
                x = (x + (place - (len(text) - 1) / 2) * 1.25) * self.width - slant * y
                paths.append(_rounded(np.stack([x, y], axis=1)) * height + centre)
            canvas.curves(paths, ink, self.stroke * height * rng.uniform(0.85, 1.15))


def any_hand(rng: Rng) -> Hand:
    return Hand(
        forms={digit: rng.choice(forms) for digit, forms in FORMS.items()},
        slant=rng.uniform(-0.1, 0.3),
        width=rng.uniform(0.48, 0.85),
        stroke=rng.spread(0.05, 0.13),
        tremor=rng.uniform(0.02, 0.055),
    )


def _rounded(points: Floats) -> Floats:
    """Chaikin's corner cutting."""
    for _ in range(3):
        near, far = 0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]
        points = np.vstack([points[:1], np.stack([near, far], axis=1).reshape(-1, 2), points[-1:]])
    return points
