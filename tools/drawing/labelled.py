"""Screens of proper puzzles, saved with their labels."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from gridglance.solver import Label, format_label
from gridglance.vision.image.colour import lab
from tools.drawing.assets import Assets, stroke_weight
from tools.drawing.position import game
from tools.drawing.rng import Rng
from tools.drawing.screen import Scene, Screen, any_scene
from tools.drawing.tiles import TILED

BOARD_PIXELS = (450, 1150)  # from a forwarded picture to a large phone
# Training goes down to what is barely there; a labelled screen must be plain to a person.
LEAST_CONTRAST = 60  # grey levels
MOST_BLUR = 0.09  # of a digit's height
SMALLEST_DIGIT = 16  # pixels, before a frame or a window shrinks the page
# From here a person sees a difference: CIELAB units, and a ratio of stroke weights.
VISIBLE_INK, VISIBLE_SHADE, VISIBLE_WEIGHT = 12, 4, 1.2


def game_scene(
    rng: Rng,
    assets: Assets,
    size: int,
    pictures: bool = False,
    played: float | None = None,
    wrong: int | None = None,
    sudoku: bool = False,
) -> Scene:
    """Fruit at 8x8 unless `sudoku`, and otherwise Sudoku."""
    position = game(rng, size, played, wrong, sudoku)
    pitch = rng.spread(*BOARD_PIXELS) / (size * 9) ** 0.5
    art = "fruit" if position.box is None else "any" if pictures else None
    scene = any_scene(rng, assets, position, pitch, art)
    face = replace(scene.face, least_contrast=max(scene.face.least_contrast, LEAST_CONTRAST))
    scene = replace(
        scene,
        face=face,
        blur=min(scene.blur, MOST_BLUR * face.height),
        pitch=max(pitch, SMALLEST_DIGIT / face.height),
    )
    if art and not scene.surface.given_shade:
        # Nothing would set the entries apart, so no app would show any.
        givens = tuple(v * (cell not in position.entered) for cell, v in enumerate(position.cells))
        scene = replace(
            scene, position=replace(position, cells=givens, entered=frozenset(), wrong=frozenset())
        )
    if art and scene.surface.ruling in ("none", *TILED) and not scene.surface.border_width:
        # Without a ground of its own, a sparse board is lost in the scenery behind it.
        scene = replace(scene, surface=replace(scene.surface, border_width=0.1))
    return scene


def shows_entries(scene: Scene) -> bool:
    """Whether anything sets the player's symbols apart from the givens."""

    def apart(first, second):
        return np.linalg.norm(lab(np.array(first)) - lab(np.array(second)))

    face, surface = scene.face, scene.surface
    if surface.given_shade and apart(surface.given_shade, surface.paper) > VISIBLE_SHADE:
        return True
    weights = sorted(map(stroke_weight, (face.given_font, face.entry_font)))
    return not scene.pieces and bool(
        apart(face.given_ink, face.entry_ink) > VISIBLE_INK
        or weights[1] / weights[0] > VISIBLE_WEIGHT
        or face.entry_scale < 1 / VISIBLE_WEIGHT
    )


def label_of(scene: Scene) -> Label:
    position, size = scene.position, scene.position.size
    if scene.boardless or scene.dialog or (position.box is None and not scene.pieces):
        return Label("none", tags=("drawn",))
    puzzle = "sudoku" if not scene.pieces else "pictures" if position.box else "fruit"
    rows = tuple(position.cells[start : start + size] for start in range(0, size * size, size))
    tags = ("drawn", scene.layout, scene.surface.ruling)
    is_unsure = bool(position.entered) and not shows_entries(scene)
    return Label(puzzle, rows, position.entered, position.box, is_unsure, tags)


def save(path: Path, scene: Scene | Label, screen: Screen, quality: int = 90) -> None:
    """`quality` counts if `path` names a JPEG."""
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(screen.image).save(path, quality=quality)
    label = scene if isinstance(scene, Label) else label_of(scene)
    path.with_suffix(".txt").write_text(format_label(label), encoding="utf-8")
