"""The drawn Sudoku that the small-print and wall networks learn from, kept on disk."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.measure.partitions import owners
from tools.drawing.assets import Assets
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.families.sudoku import training_scene
from tools.drawing.families.sudoku.sheet import Printed
from tools.drawing.rng import Rng
from tools.drawing.screen import any_clutter, paint
from tools.models.dataset import Dataset

PITCHES = 36, 88  # pixels


@dataclass(frozen=True, eq=False)
class Marked:
    jpeg: bytes
    quads: Floats
    printed: list[Printed]
    filled: list[bool]
    cages: tuple[int, ...]
    """Each cell's cage, or -1."""
    regions: tuple[int, ...]
    strange: dict[str, set[int]]
    cluttered: bool

    @property
    def size(self) -> int:
        return round(len(self.quads) ** 0.5)

    def opened(self, rng: Rng) -> tuple[Pixels, Floats]:
        """The image in other colours, and its cells as loosely as the finder places them."""
        image = np.ascontiguousarray(decoded(self.jpeg)[..., rng.sample(range(3), 3)])
        middle = self.quads.mean(axis=(0, 1))
        reach = np.ptp(self.quads, axis=(0, 1))
        slip = rng.arrays.normal(0, rng.pick({0.008: 3, 0.018: 3, 0.035: 1}), (2, 2))
        quads = self.quads + (slip[0] * reach + 2 * slip[1] * (self.quads - middle)) / self.size
        return image, quads.astype(np.float32)


def draw_marked(rng: Rng, assets: Assets) -> Marked:
    scene = training_scene(rng, assets, PITCHES)
    if scene.layout != "photo" or scene.pitch < 55 or rng.chance(0.3):
        scene = replace(scene, layout="crop", adjoined=False)
    if rng.chance(0.06):
        scene = replace(scene, clutter=any_clutter(rng))
    screen, painter, size = paint(rng, assets, scene), scene.board_painter, scene.position.size
    quads = screen.grid.quads
    left, top = (quads.min(axis=(0, 1)) - scene.pitch * 0.2).clip(0).astype(int)
    right, bottom = (quads.max(axis=(0, 1)) + scene.pitch * 0.2).astype(int)
    return Marked(
        as_jpeg(screen.image[top:bottom, left:right], rng.pick({96: 6, 85: 2, 70: 1.5})),
        quads - (left, top),
        painter.sheet.printed,
        [bool(value) for value in scene.position.cells],
        owners(list(painter.extras.cages), size**2),
        scene.position.regions,
        painter.sheet.strange,
        bool(scene.clutter),
    )


def marked_screens(data: Dataset) -> list[Marked]:
    return list(data.stored("marked", draw_marked))
