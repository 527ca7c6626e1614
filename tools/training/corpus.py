"""Draw the screens that the networks learn from, and keep them on disk."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tools.drawing.assets import WORKSHOP, fetched_assets
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.dice import Dice
from tools.drawing.position import BOXES, any_box, jigsaw, samurai, scattered
from tools.drawing.screen import Scene, Screen, any_scene, paint

SHARD_SIZE = 500
KINDS = {
    "sudoku": 56, "fruit": 15, "pictures": 14, "jigsaw": 5, "other-grid": 2, "samurai": 0.7,
    "dialog": 3, "boardless": 5,
}  # fmt: skip
WIDE_GAP_SHARE = 0.07  # more than apps have, since a wide gap easily passes for a row of cells


@dataclass(frozen=True)
class Stored:
    """A screen with its image compressed, which is also a change that readers must bear."""

    jpeg: bytes
    bare: Screen
    pictures: bool

    def opened(self) -> Screen:
        return replace(self.bare, image=decoded(self.jpeg))


def any_training_scene(dice: Dice) -> Scene:
    kind = dice.pick(KINDS)
    size = dice.pick({9: 60, 4: 14, 6: 11, 12: 9, 16: 11})
    if kind == "fruit":
        position = scattered(dice, 8, 4, None)
    elif kind == "pictures":
        size = dice.choice([4, 4, 5, 6, 6, 7, 8, 8, 9, 10])
        box = any_box(dice, size) if size in BOXES and dice.chance(0.6) else None
        position = scattered(dice, size, dice.randint(2, 7), box)
        if not box and dice.chance(0.4):
            position = replace(position, cells=tuple(dice.randint(1, 6) for _ in position.cells))
    elif kind == "other-grid":
        position = scattered(dice, dice.randint(5, 11), 5, None)
    elif kind == "samurai":
        position = samurai(dice)
    else:
        position = scattered(dice, size, size, any_box(dice, size))
        position = jigsaw(dice, position) if kind == "jigsaw" else position
    pitch = dice.uniform(28, 60) * (9 / position.size) ** 0.3
    pictures = {"fruit": "fruit", "pictures": "any"}.get(kind)
    scene = any_scene(dice, fetched_assets("training"), position, pitch, pictures)
    if position.box is None and (kind == "jigsaw" or scene.surface.ruling == "boxes-only"):
        surface = replace(scene.surface, ruling="lines", box_line_width=dice.uniform(0.06, 0.12))
        scene = replace(scene, surface=surface)
    elif position.box and dice.chance(WIDE_GAP_SHARE):
        scene = replace(scene, surface=replace(scene.surface, box_gap=dice.uniform(0.25, 0.7)))
    return replace(scene, dialog=kind == "dialog", boardless=kind == "boardless")


def draw_stored(seed: int) -> Stored:
    dice = Dice(f"training {seed}")
    scene = any_training_scene(dice)
    screen = paint(dice, fetched_assets("training"), scene)
    jpeg = as_jpeg(screen.image, dice.pick({95: 5, 80: 2, 60: 2, 42: 0.6}))
    return Stored(jpeg, replace(screen, image=np.empty(0, np.uint8)), bool(scene.pieces))


def stored_screens(count: int) -> Iterator[Stored]:
    """The first `count` screens. Each shard is drawn on first use."""
    WORKSHOP.mkdir(parents=True, exist_ok=True)
    for start in range(0, count, SHARD_SIZE):
        shard = WORKSHOP / f"screens-{start:06}.pickle"
        if not shard.exists():
            screens = [draw_stored(seed) for seed in range(start, start + SHARD_SIZE)]
            shard.with_suffix(".part").write_bytes(pickle.dumps(screens))
            shard.with_suffix(".part").rename(shard)
        yield from pickle.loads(shard.read_bytes())
