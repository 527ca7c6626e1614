"""Measure Gridglance's speed and memory against OpenCV's own, in one run.

    python tools/benchmark_speed.py FOLDER...

Each figure is a ratio to a baseline timed turn about with it, so it carries over to other
machines. Needs Linux or macOS. Exits with 1 if a target is missed.
"""

import argparse
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median

import cv2
from PIL import Image

import gridglance
from gridglance import files, overlay
from gridglance.findings import examine
from gridglance.pipeline import read_image
from gridglance.solver import family_of
from gridglance.sources import images_in
from gridglance.vision.image.encode import encode_png
from gridglance.vision.image.load import load_image
from gridglance.vision.options import ReadOptions

LEAST_PIXELS = 2_000_000
PHONE_PIXELS = 1170 * 2532
FEW_FILES = 20
FIRST = ("sudoku", "fruit")  # the kinds that are held to the tighter limit
SOLVE = [sys.executable, "-m", "gridglance", "solve"]
IMPORTS = [sys.executable, "-c", "import cv2, numpy, PIL.Image"]

# A child's peak memory starts from its parent's, so a small process stands in between.
MEASURE_CHILD = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def timed(clock, function, *arguments):
    started = clock()
    result = function(*arguments)
    return clock() - started, result


def run(command):
    """Seconds, and the peak megabytes of its largest process."""
    wrapped = [sys.executable, "-c", MEASURE_CHILD, *map(str, command)]
    seconds, peak = map(float, subprocess.check_output(wrapped).split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def pixel_count(path):
    with Image.open(path) as image:
        return image.width * image.height


def solve_and_save(path, target):
    """The kind of puzzle, if it gets an answer."""
    answer = gridglance.solve(path)
    if not answer.has_picture:
        return None
    answer.save(target)
    variants = family_of(answer.board.rules).variants_of(answer.board.rules)
    return variants[0].name if variants else answer.puzzle


def copy_by_opencv(path, target):
    cv2.imwrite(str(target), cv2.imread(str(path)))


def time_stages(path, target, clock):
    seconds = {}
    seconds["load"], image = timed(clock, lambda: load_image(path.read_bytes()))
    seconds["read"], position = timed(clock, read_image, image, ReadOptions())
    seconds["solve"], findings = timed(clock, examine, position, "answer")
    seconds["draw"], drawn = timed(clock, overlay.draw, position, findings)
    seconds["save"], _ = timed(clock, lambda: files.write_whole(target, encode_png(drawn)))
    return seconds


def measure_warm(images, target, rounds, clock):
    """For each image that gets an answer, the best time of each thing measured."""
    best = defaultdict(dict)
    for path in images:
        if not (kind := solve_and_save(path, target)):
            print(f"left out, for it gets no answer: {path}")
            continue
        best[path]["kind"] = kind
        for _ in range(rounds):
            seconds = time_stages(path, target, clock)
            seconds["baseline"], _ = timed(clock, copy_by_opencv, path, target)
            seconds["whole"], _ = timed(clock, solve_and_save, path, target)
            for name, taken in seconds.items():
                best[path][name] = min(taken, best[path].get(name, math.inf))
    return best


def print_stages(best):
    def column(name):
        return [seconds[name] for seconds in best.values()]

    stages = ("load", "read", "solve", "draw", "save")
    total = sum(sum(column(stage)) for stage in stages)
    print(f"\n{len(best)} images of 2 megapixels or more\n")
    print(
        "| stage | median ms | share of all time | median times the baseline |\n|---|---|---|---|"
    )
    for name in (*stages, "whole", "baseline"):
        share = f"{sum(column(name)) / total:.0%}" if name in stages else ""
        ratio = median(seconds[name] / seconds["baseline"] for seconds in best.values())
        print(f"| {name} | {1000 * median(column(name)):.0f} | {share} | {ratio:.2f} |")


def warm_rows(best):
    for kind in dict.fromkeys(seconds["kind"] for seconds in best.values()):
        own = [seconds for seconds in best.values() if seconds["kind"] == kind]
        # The slide puzzle's search has its own benchmark.
        whole = median(each["whole"] - each["solve"] * (kind == "slide") for each in own)
        what = f"Warm solve and save, {len(own)} {kind}, {1000 * whole:.0f} ms, over OpenCV's"
        yield what, whole / median(each["baseline"] for each in own), 2.3 if kind in FIRST else 3


def cold_rows(phone, target, rounds):
    pairs = [(run([*SOLVE, phone, "-o", target]), run(IMPORTS)) for _ in range(2 * rounds + 1)]
    ours, baseline = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    yield f"Cold solve, {ours:.2f} s, over importing the libraries", ours / baseline, 2.6
    yield "Peak memory on a phone screenshot, MB", max(pair[0][1] for pair in pairs), 250


def pixels_row(phone, scratch, rounds, clock):
    with Image.open(phone) as image:
        size = [round(side * math.sqrt(10)) for side in image.size]
        image.convert("RGB").save(scratch / "small.png")
        image.convert("RGB").resize(size, Image.Resampling.BICUBIC).save(scratch / "large.png")
    solve = partial(solve_and_save, target=scratch / "answer.png")
    if not solve(scratch / "large.png"):
        sys.exit(f"{phone} gets no answer once it is enlarged.")
    small, large = (
        min(timed(clock, solve, scratch / name)[0] for _ in range(rounds))
        for name in ("small.png", "large.png")
    )
    return "Ten times the pixels, times as long", large / small, 10


def files_rows(phone, scratch):
    results = []
    for count in (FEW_FILES, 10 * FEW_FILES):
        folder = scratch / str(count)
        folder.mkdir()
        for number in range(count):
            shutil.copy(phone, folder / f"{number}{phone.suffix}")
        results.append(run([*SOLVE, folder]))
    (few_seconds, few_peak), (many_seconds, many_peak) = results
    yield "Ten times the files, times as long", many_seconds / few_seconds, 10
    yield "Ten times the files, times the peak memory", many_peak / few_peak, 1.1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3, help="timings of each image")
    parser.add_argument("--warm-only", action="store_true", help="start no processes")
    parser.add_argument(
        "--cpu", action="store_true", help="time warm calls by CPU time, for a busy machine"
    )
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    images = [path for folder in options.folders for path in images_in(folder)[0]]
    images = [path for path in images if pixel_count(path) >= LEAST_PIXELS]

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        best = measure_warm(images, scratch / "answer.png", options.rounds, clock)
        if not best:
            sys.exit("No image of 2 megapixels or more gets an answer.")
        print_stages(best)
        phones = [path for path in best if best[path]["kind"] in FIRST] or best
        phone = min(phones, key=lambda path: abs(pixel_count(path) - PHONE_PIXELS))
        rows = [*warm_rows(best), pixels_row(phone, scratch, options.rounds, clock)]
        if not options.warm_only:
            rows += cold_rows(phone, scratch / "answer.png", options.rounds)
            rows += files_rows(phone, scratch)

    print(f"\nThe phone screenshot is {phone.name}; {os.cpu_count()} cores\n")
    print("| what | measured | at most | |\n|---|---|---|---|")
    for what, measured, target in rows:
        print(
            f"| {what} | {measured:.2f} | {target} | {'met' if measured <= target else 'MISSED'} |"
        )
    sys.exit(any(measured > target for _, measured, target in rows))


if __name__ == "__main__":
    main()
