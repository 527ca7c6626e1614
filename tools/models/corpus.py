"""Draw the screens that the networks learn from, and keep them on disk."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gridglance.vision.nets.digits import GLYPHS
from tools.drawing.assets import Assets
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.clutter import HIDDEN
from tools.drawing.digits import CENTRED, Mark
from tools.drawing.families import fruit, queens, slide, sudoku, tango
from tools.drawing.families.sudoku.sheet import Sheet
from tools.drawing.position import BOXES, Position, any_box, samurai, scattered
from tools.drawing.rng import Rng, legible
from tools.drawing.screen import (
    Scene,
    Screen,
    any_clutter,
    any_scene,
    handwritten,
    paint,
    typed_out,
)
from tools.drawing.surface import PATTERNS
from tools.models.dataset import Dataset

# Each kind's share of the screens, in hundredths.
KINDS = {
    "sudoku": 21, "handwritten": 6, "typed": 4, "numbers": 3, "pictures": 4, "other-grid": 3,
    "dialog": 2, "boardless": 5, "fruit": 10, "slide": 10, "queens": 5, "tango": 4,
    "marked": 10, "framed": 1, "covered": 12,
}  # fmt: skip
FAMILIES = {"fruit": fruit, "slide": slide, "queens": queens, "tango": tango, "marked": sudoku}
HARD_KINDS = {"slide": 1.7, "typed": 2, "queens": 1.3, "dialog": 1.5, "boardless": 1.5}
SUDOKU_SIZES = {9: 58, 4: 9, 6: 9, 8: 5, 10: 4, 12: 6, 16: 9}
CLUTTERED_SHARE = 0.45
BLOCKY_SHARE = 0.15
PATTERNED_SHARE = 0.04
COVERS = (
    "badge", "badge", "touch", "toast", "banner", "slider", "finger", "arrow", "pen", "memos",
    "memos", "hand", "caption",
)  # fmt: skip
WIDE_GAP_SHARE = 0.07  # more than apps have, since a wide gap easily passes for a row of cells


@dataclass(frozen=True)
class Stored:
    """A screen with its image compressed, which is also a change that readers must bear."""

    jpeg: bytes
    bare: Screen
    kind: str

    @property
    def worth(self) -> float:
        """The odds of learning from it, against those of a tidy screen of a common kind."""
        hidden = sum(lost > HIDDEN for lost in self.bare.lost)
        return HARD_KINDS.get(self.kind, 1) * (1 + min(hidden, 6) / 3)

    def opened(self) -> Screen:
        return replace(self.bare, image=decoded(self.jpeg))


def _any_position(rng: Rng, kind: str) -> Position:
    if kind == "pictures":
        size = rng.choice([3, 4, 4, 5, 6, 6, 7, 8, 8, 9, 10, 11])
        box = any_box(rng, size) if size in BOXES and rng.chance(0.6) else None
        position = scattered(rng, size, rng.randint(2, 7), box)
        if not box and rng.chance(0.4):
            position = replace(position, cells=tuple(rng.randint(1, 6) for _ in position.cells))
        return position
    if kind == "numbers":
        size = rng.randint(5, 9)
        return replace(scattered(rng, size, 35, None), cells=_any_numbers(rng, size * size))
    if kind == "other-grid":
        return samurai(rng) if rng.chance(0.15) else scattered(rng, rng.randint(5, 12), 5, None)
    if kind == "framed":
        size = rng.choice([9, 12, 16])
        return scattered(rng, size, size, any_box(rng, size))
    size = rng.pick({9: 8, 6: 1, 4: 1} if kind in ("handwritten", "typed") else SUDOKU_SIZES)
    position = scattered(rng, size, size, any_box(rng, size))
    if kind == "handwritten":
        filled = [cell for cell, value in enumerate(position.cells) if value]
        return replace(position, entered=frozenset(filled[:: rng.randint(2, 3)]))
    return position


def _any_numbers(rng: Rng, count: int) -> tuple[int, ...]:
    return tuple(rng.randint(rng.choice([1, 10, 17]), 35) for _ in range(count))


def any_training_scene(rng: Rng, assets: Assets, kind: str) -> Scene:
    if kind in FAMILIES:
        return FAMILIES[kind].training_scene(rng, assets)
    position = _any_position(rng, kind)
    pitch = rng.uniform(28, 60) * (9 / position.size) ** 0.3
    pictures = "any" if kind == "pictures" else None
    scene = any_scene(rng, assets, position, pitch, pictures)
    if kind == "handwritten":
        while scene.layout != "photo" and rng.chance(0.85):
            scene = any_scene(rng, assets, position, pitch)
        return handwritten(rng, scene)
    if kind == "typed":
        return typed_out(rng, scene)
    if kind == "framed":
        effect, height = rng.pick({"frame": 3, "ring": 1}), rng.uniform(0.27, 0.45)
        face = replace(scene.face, effect=effect, height=height, offset=(0, 0), entry_shift=(0, 0))
        return replace(scene, face=face, layout="crop")
    if kind == "numbers":
        alphabet, height = rng.pick({"numbers": 4, "padded": 1}), min(scene.face.height, 0.55)
        scene = replace(scene, face=replace(scene.face, alphabet=alphabet, height=height))
    if position.box is None and scene.surface.ruling == "boxes-only":
        scene = replace(scene, surface=replace(scene.surface, ruling="lines"))
    elif position.box and rng.chance(WIDE_GAP_SHARE):
        scene = replace(scene, surface=replace(scene.surface, box_gap=rng.uniform(0.25, 0.7)))
    if rng.chance(PATTERNED_SHARE):
        pattern = rng.choice(PATTERNS)
        scene = replace(scene, surface=replace(scene.surface, placeholder=pattern))
    if kind == "other-grid" and rng.chance(0.3):
        scene = replace(
            scene,
            position=replace(position, cells=(0,) * len(position.cells)),
            surface=replace(scene.surface, line=legible(scene.surface.line, scene.surface.paper)),
        )
    return replace(scene, dialog=kind == "dialog", boardless=kind == "boardless")


def _with_lone_notes(marks: list[Mark], sheet: Sheet) -> list[Mark]:
    """Seen by itself, a note or two in the middle of a cell is a small number."""
    marks = marks.copy()
    for cell in range(len(marks)):
        notes = [each for each in sheet.printed if each.cell == cell and each.role == "note"]
        text = "".join(note.character for note in sorted(notes, key=lambda note: note.centre))
        if notes and text in GLYPHS:
            centres, height = np.array([note.centre for note in notes]), notes[0].height
            together = (np.ptp(centres, axis=0) < (height, height / 4)).all()
            if together and math.dist(centre := centres.mean(axis=0), (0.5, 0.5)) < CENTRED:
                marks[cell] = Mark(text, tuple(centre), height)
    return marks


def draw_stored(rng: Rng, assets: Assets, kind: str) -> Stored:
    assets = assets.blocky if rng.chance(BLOCKY_SHARE) else assets
    scene = any_training_scene(rng, assets, kind)
    if kind == "covered":
        covers = (*rng.choices(COVERS, k=rng.randint(3, 6)), *["cut"] * rng.chance(0.3))
        scene = replace(scene, clutter=covers, layout="crop" if rng.chance(0.7) else scene.layout)
    elif rng.chance(CLUTTERED_SHARE) and not scene.dialog:
        scene = replace(scene, clutter=any_clutter(rng))
    screen = paint(rng, assets, scene)
    if kind == "marked":
        screen = replace(screen, marks=_with_lone_notes(screen.marks, scene.board_painter.sheet))
    jpeg = as_jpeg(screen.image, rng.pick({95: 5, 80: 2, 60: 2, 42: 0.6}))
    return Stored(jpeg, replace(screen, image=np.empty(0, np.uint8)), kind)


def stored_screens(data: Dataset) -> Iterator[Stored]:
    for kind, share in KINDS.items():
        yield from data.stored(f"screens-{kind}", draw_stored, kind, share=share / 100)
