"""Measure what `gridglance learn` gains, on drawn games of miscoloured, overhanging fruit.

Each game is learnt from one labelled screen. Its other boards are then read with all the looks so
far, and so is the next game's first screen, which no look may claim.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import gridglance
from tools.drawing.assets import fetched_assets
from tools.drawing.families.fruit import another_board, any_game
from tools.drawing.labelled import save
from tools.drawing.rng import Rng
from tools.drawing.screen import paint


def read(path, scene):
    answer = gridglance.solve(path, ocr="builtin")
    return answer.look, bool(answer.board) and answer.board.cells == scene.position.cells


def measure(name, assets, boards, folder):
    rng, counts = Rng(name), Counter(games=1)
    scene = any_game(rng, assets, miscoloured=True, overhanging=True)
    save(first := folder / "first.png", scene, paint(Rng(name), assets, scene))
    look, counts["first screens rightly named before learning"] = read(first, scene)
    counts["first screens claimed by another game's look"] = look is not None
    learn = [sys.executable, "-m", "gridglance", "learn", first, "--as", name]
    counts["games learnt"] = subprocess.run(learn, capture_output=True).returncode == 0
    for _ in range(boards):
        other = another_board(rng, scene)
        save(path := folder / "other.png", other, paint(Rng(name), assets, other))
        look, is_named = read(path, other)
        counts.update({"other boards": 1, "recognised": look == name, "rightly named": is_named})
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--boards", type=int, default=3, help="read after learning, for each game")
    parser.add_argument("--assets", choices=["held-out", "training"], default="held-out")
    options = parser.parse_args()
    assets, totals = fetched_assets(options.assets), Counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRIDGLANCE_HOME"] = folder
        for game in range(options.games):
            totals.update(measure(f"game {game}", assets, options.boards, Path(folder)))
    for what, count in totals.items():
        print(f"{what}: {count:d}")


if __name__ == "__main__":
    main()
