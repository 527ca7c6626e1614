"""Draw a folder of widely varied, labelled screens for `gridglance check`."""

from __future__ import annotations

import argparse
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from gridglance.solver import Label
from tools.drawing import other_games
from tools.drawing.assets import Assets, fetched_assets
from tools.drawing.clutter import PLAIN
from tools.drawing.labelled import game_scene, label_of, save
from tools.drawing.rng import Rng
from tools.drawing.screen import Screen, any_clutter, cluttered, handwritten, paint, typed_out

SIZES = {9: 72, 4: 5, 6: 7, 8: 4, 10: 3, 12: 4, 16: 4}
FRUIT_SHARE = 0.22
JPEG_QUALITIES = {None: 4, 90: 3, 75: 2, 60: 1}
PLAIN_KINDS = ("mixed", "sudoku", "pictures", "handwritten", "typed", "other-games")
# Each of these, and "marked", is drawn by a module of tools/drawing/families.
FAMILY_KINDS = ("fruit", "slide", "queens", "tango", "binairo", "kenken", "futoshiki", "zip")


def labelled_screen(rng: Rng, assets: Assets, kind: str) -> tuple[Label, Screen]:
    if kind in (*FAMILY_KINDS, "marked"):
        family = import_module(f"tools.drawing.families.{kind.replace('marked', 'sudoku')}")
        return family.labelled_screen(rng, assets)
    if kind == "other-games":
        return other_games.labelled_screen(rng, assets)
    if kind == "handwritten":
        scene = handwritten(rng, game_scene(rng, assets, 9, played=rng.uniform(0.1, 1)))
    elif kind == "pictures":
        scene = game_scene(rng, assets, rng.pick({4: 1, 6: 1}), pictures=True, sudoku=True)
    elif kind == "typed":
        scene = typed_out(rng, game_scene(rng, assets, 9))
    elif kind == "mixed" and rng.chance(FRUIT_SHARE):
        scene = game_scene(rng, assets, 8)
    else:
        size = rng.pick(SIZES)
        pictures = kind == "mixed" and size < 8 and rng.chance(0.25)
        scene = game_scene(rng, assets, size, pictures, sudoku=True)
    return label_of(scene), paint(rng, assets, scene)


def cluttered_screen(rng: Rng, assets: Assets, kind: str) -> tuple[Label, Screen]:
    """Tagged with what lies on it, and with whether that hides any symbol."""
    label, screen = labelled_screen(rng, assets, kind)
    while not screen.view.is_flat:
        label, screen = labelled_screen(rng, assets, kind)
    kinds = any_clutter(rng)
    screen = cluttered(rng, assets, screen, kinds)
    hides = any(cell and lost > PLAIN for cell, lost in zip(label.cells, screen.lost, strict=True))
    tags = (*label.tags, *sorted(set(kinds)), "symbol-hidden" if hides else "symbols-visible")
    return replace(label, tags=tags), screen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--kind",
        choices=[*PLAIN_KINDS, "marked", *FAMILY_KINDS],
        default="mixed",
        help="mixed is Sudoku and fruit; marked is Sudoku with notes, cages, regions or diagonals",
    )
    parser.add_argument("--clutter", action="store_true", help="add scribbles, cursors, banners")
    parser.add_argument(
        "--assets",
        choices=["held-out", "training"],
        default="held-out",
        help="tune on the training assets only, or the held-out figure means nothing",
    )
    arguments = parser.parse_args()
    assets = fetched_assets(arguments.assets)
    draw = cluttered_screen if arguments.clutter else labelled_screen
    for number in range(arguments.count):
        rng = Rng(f"{arguments.assets} {arguments.seed} {number}")
        quality = rng.pick(JPEG_QUALITIES)
        path = arguments.folder / f"{number:04}.{'jpg' if quality else 'png'}"
        save(path, *draw(rng, assets, arguments.kind), quality or 0)


if __name__ == "__main__":
    main()
