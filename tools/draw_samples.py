"""Draw the bundled samples again. The captures of real programs have a tool of their own."""

from __future__ import annotations

from dataclasses import replace

from tools.drawing.assets import CHECKOUT, fetched_assets
from tools.drawing.labelled import save
from tools.drawing.presets import CREAM, DARK, LAWN, LIGHT, WOOD, draw_preset

TINTED = {"given_shade": (214, 190, 146), "given_shape": "inset"}
SAMPLES = {
    "sudoku-light.png": (LIGHT, {}),
    "sudoku-dark-notes.png": (DARK | {"notes": "keypad", "selection": "fill"}, {"played": 0.3}),
    "sudoku-wrong-entry.png": (LIGHT | {"selection": "frame"}, {"played": 0.35, "wrong": 1}),
    "sudoku-circles.png": (
        DARK
        | {
            "ruling": "dashes",
            "border_width": 0,
            "given_shade": (58, 62, 80),
            "given_shape": "disc",
            "height": 0.36,
        },
        {"played": 0.2},
    ),
    "sudoku-wood-tiles.jpg": (WOOD | {"box_gap": 0.15, "box_line_width": 0}, {}),
    "sudoku-keypad-touching.png": (
        CREAM | {"tidy": False, "adjoined": True, "notes": "centre"},
        {"played": 0.2},
    ),
    "sudoku-desktop.jpg": (
        LIGHT | {"layout": "desktop", "shaded_boxes": (232, 236, 244)},
        {"board_pixels": 420},
    ),
    "sudoku-photo.jpg": (CREAM | {"layout": "photo"}, {}),
    "sudoku-4x4.png": (CREAM | {"layout": "crop", "height": 0.4}, {"size": 4, "board_pixels": 300}),
    "sudoku-6x6-dark.png": (
        DARK | {"ruling": "tiles", "box_gap": 0.14, "box_line_width": 0},
        {"size": 6},
    ),
    "sudoku-12x12.png": (LIGHT | {"height": 0.42}, {"size": 12, "played": 0.1}),
    "sudoku-pictures.png": (LIGHT, {"size": 4, "pictures": True, "board_pixels": 480}),
    "fruit-plain.png": (CREAM | {"border_width": 0.16}, {"size": 8}),
    "fruit-wrong-entry.png": (CREAM | TINTED, {"size": 8, "played": 0.3, "wrong": 1}),
    "fruit-lawn.jpg": (LAWN | {"selection": "frame"}, {"size": 8}),
    "fruit-night.png": (
        DARK | {"ruling": "tiles", "layout": "landscape", "adjoined": True},
        {"size": 8, "board_pixels": 480},
    ),
    "fruit-small.jpg": (WOOD, {"size": 8, "board_pixels": 300}),
    "no-board.png": (LIGHT | {"boardless": True}, {"board_pixels": 480}),
}
FAMILIES = ("roboto.common", "inter.common", "nunito.common", "open-sans.common", "rubik")


def main() -> None:
    assets = fetched_assets("training")
    assets = replace(
        assets,
        families=tuple(f for f in assets.families if f[0].parent.name in FAMILIES),
        others=tuple(path for paths in assets.fruit_sets for path in paths),
    )
    for name, (look, game) in SAMPLES.items():
        save(CHECKOUT / "samples" / name, *draw_preset(name, assets, look, **game), quality=85)


if __name__ == "__main__":
    main()
