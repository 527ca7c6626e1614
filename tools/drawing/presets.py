"""Named looks and a way to draw a screen in one: for the bundled samples and for tests."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any

from tools.drawing.assets import Assets, sprite
from tools.drawing.labelled import game_scene
from tools.drawing.look import Surface, Type
from tools.drawing.position import game
from tools.drawing.rng import Rng
from tools.drawing.screen import Scene, Screen, paint

Settings = dict[str, Any]

LIGHT: Settings = {
    "paper": (255, 255, 255), "ruling": "lines", "line": (196, 202, 214), "line_width": 0.02,
    "box_line": (52, 66, 92), "box_line_width": 0.045, "border_width": 0.045, "box_gap": 0,
    "tile_gap": 0.08, "tile_radius": 0.16, "aspect": 1, "shaded_boxes": None, "given_shade": None,
    "given_shape": "cell", "highlight": (228, 236, 246), "accent": (50, 110, 220),
    "selection": None, "texture": None, "texture_depth": 6, "placeholder": None,
    "opacity": 1, "entry_shift": (0, 0),
    "alphabet": "numbers",
    "given_ink": (36, 46, 66), "entry_ink": (40, 100, 220), "wrong_ink": (225, 60, 70),
    "height": 0.48, "entry_scale": 1, "stretch": 1, "offset": (0, 0), "effect": None,
    "twin_ink": None, "reddens_clashes": False, "least_contrast": 70, "notes": None,
    "note_height": 0.19, "note_ink": (110, 120, 138),
    "layout": "phone", "adjoined": False, "blur": 0.02, "tidy": True, "quirks": False,
}  # fmt: skip
DARK: Settings = LIGHT | {
    "paper": (22, 25, 32), "line": (56, 61, 74), "box_line": (130, 138, 156),
    "highlight": (38, 44, 58), "accent": (120, 165, 255), "given_ink": (232, 235, 242),
    "entry_ink": (120, 175, 255), "wrong_ink": (255, 110, 110), "note_ink": (150, 158, 175),
}  # fmt: skip
CREAM: Settings = LIGHT | {
    "paper": (247, 236, 208), "line": (200, 172, 124), "box_line": (112, 76, 44),
    "highlight": (236, 220, 184), "accent": (196, 110, 30), "given_ink": (76, 50, 28),
    "entry_ink": (20, 125, 110), "note_ink": (140, 115, 85),
}  # fmt: skip
LAWN: Settings = CREAM | {"paper": (132, 186, 96), "ruling": "checker", "border_width": 0.2}
WOOD: Settings = CREAM | {
    "paper": (196, 148, 92), "line": (96, 62, 32), "ruling": "bevel", "texture": "wood",
    "accent": (84, 44, 16),
}  # fmt: skip


def preset_scene(
    rng: Rng,
    assets: Assets,
    look: Settings,
    size: int = 9,
    played: float = 0,
    wrong: int = 0,
    pictures: bool = False,
    board_pixels: int = 660,
) -> Scene:
    """`look` may name any field of Scene, Surface or Type."""

    def own(kind: type) -> Settings:
        return {field.name: look[field.name] for field in fields(kind) if field.name in look}

    scene = game_scene(rng, assets, size, pictures)
    family = rng.choice(assets.families)
    font = family[len(family) // 2 - 1]
    face = replace(scene.face, **{"given_font": font, "entry_font": font} | own(Type))
    if scene.pieces:
        paths = rng.choice(assets.fruit_sets) if size in (4, 8) else rng.sample(assets.food, size)
        scene = replace(scene, pieces=[sprite(path) for path in paths])
    position, surface = game(rng, size, played, wrong), replace(scene.surface, **own(Surface))
    chosen = {"position": position, "surface": surface, "face": face, "pitch": board_pixels / size}
    return replace(scene, **chosen | own(Scene))


def draw_preset(seed: str, assets: Assets, look: Settings, **game: Any) -> tuple[Scene, Screen]:
    rng = Rng(seed)
    scene = preset_scene(rng, assets, look, **game)
    return scene, paint(rng, assets, scene)
