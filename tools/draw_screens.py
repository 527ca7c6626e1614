"""Draw a folder of widely varied, labelled screens for `gridglance check`."""

from __future__ import annotations

import argparse
from pathlib import Path

from tools.drawing.assets import fetched_assets
from tools.drawing.dice import Dice
from tools.drawing.labelled import game_scene, save
from tools.drawing.screen import paint

SIZES = {9: 58, 8: 22, 4: 5, 6: 7, 12: 4, 16: 4}
JPEG_QUALITIES = {None: 4, 90: 3, 75: 2, 60: 1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--assets",
        choices=["held-out", "training"],
        default="held-out",
        help="tune on the training assets only, or the held-out figure means nothing",
    )
    arguments = parser.parse_args()
    assets = fetched_assets(arguments.assets)
    for number in range(arguments.count):
        dice = Dice(f"{arguments.assets} {arguments.seed} {number}")
        size = dice.pick(SIZES)
        scene = game_scene(dice, assets, size, pictures=size < 8 and dice.chance(0.25))
        quality = dice.pick(JPEG_QUALITIES)
        path = arguments.folder / f"{number:04}.{'jpg' if quality else 'png'}"
        save(path, scene, paint(dice, assets, scene), quality or 0)


if __name__ == "__main__":
    main()
