"""Measure what `gridglance learn` gains, on drawn games of miscoloured, overhanging fruit.

Each game is learnt from one labelled screen. Its other boards are then read with all the looks so
far, and so is the next game's first screen, which no look may claim.

With --cost, measure instead what the looks of other games add to the time of one screenshot.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import gridglance
from gridglance import looks, pipeline, sources
from gridglance.vision.options import ReadOptions
from tools.drawing.assets import fetched_assets
from tools.drawing.families.fruit import another_board, any_game
from tools.drawing.labelled import save
from tools.drawing.rng import Rng
from tools.drawing.screen import paint

AIMS = {50: 1.3, 200: 2}
"""Looks of other games -> the most time, over that with none."""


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


def lessons(folder):
    """The file of a look for each of the folder's screens that can teach one."""
    for path in sources.images_in(folder)[0]:
        with suppress(gridglance.GridglanceError):
            looks.remember("lesson", pipeline.take_in(path, path.name, ReadOptions(ocr="builtin")))
            yield looks.export_look("lesson")
            looks.forget("lesson")


def seconds(image, target):
    """Of the processor, warm and cold."""
    solve = [sys.executable, "-m", "gridglance", image, "-o", target]
    gridglance.solve(image).save(target)
    started = time.process_time()
    gridglance.solve(image).save(target)
    warm, before = time.process_time() - started, sum(os.times()[2:4])
    subprocess.run(solve, capture_output=True, check=True)
    return warm, sum(os.times()[2:4]) - before


def measure_cost(image, screens, scratch, rounds=5):
    """Whether each aim is met. Where the folder has too few screens, its looks are repeated."""
    taught = list(lessons(screens))
    for count in AIMS:
        os.environ["GRIDGLANCE_HOME"] = str(scratch / str(count))
        for number, data in enumerate(islice(cycle(taught), count)):
            looks.import_look(f"game {number}", data)
    times = {count: [] for count in (0, *AIMS)}
    for count in [*times] * rounds:
        os.environ["GRIDGLANCE_HOME"] = str(scratch / str(count))
        times[count].append(seconds(image, scratch / "answer.png"))
    best = {count: np.min(own, axis=0) for count, own in times.items()}
    print(f"{len(taught)} looks; with none: warm {best[0][0]:.3f} s, cold {best[0][1]:.2f} s")
    for count, aim in AIMS.items():
        warm, cold = best[count] / best[0]
        print(f"{count} looks: warm {warm:.2f}x, cold {cold:.2f}x (aim {aim}x)")
    return all(max(best[count] / best[0]) <= aim for count, aim in AIMS.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--boards", type=int, default=3, help="read after learning, for each game")
    parser.add_argument("--assets", choices=["held-out", "training"], default="held-out")
    parser.add_argument("--cost", nargs=2, type=Path, metavar=("IMAGE", "FOLDER_OF_OTHER_GAMES"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRIDGLANCE_HOME"] = folder
        if options.cost:
            sys.exit(0 if measure_cost(*options.cost, Path(folder)) else 1)
        assets, totals = fetched_assets(options.assets), Counter()
        for game in range(options.games):
            totals.update(measure(f"game {game}", assets, options.boards, Path(folder)))
    for what, count in totals.items():
        print(f"{what}: {count:d}")


if __name__ == "__main__":
    main()
