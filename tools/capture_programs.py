"""Capture real puzzle programs on a virtual screen, as labelled samples.

    python -m tools.capture_programs [--folder FOLDER] [NAME...]

Needs Debian's xvfb, xdotool, dbus, gnome-sudoku, ksudoku and sgt-puzzles. Each program opens a
saved game that this script writes, so a label is the very position that the program was given.
"""

from __future__ import annotations

import argparse
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageGrab

from gridglance.solver import (
    Board,
    Label,
    find_clashes,
    format_label,
    new_puzzle,
    solve,
    sudoku_rules,
)
from gridglance.solver.families import family_of
from tools.drawing.families.sudoku.labelled import solved_label
from tools.saved_games import Launch, fifteen, gnome_sudoku, ksudoku, solo

SEARCH_PATH = os.environ.get("PATH", os.defpath) + os.pathsep + "/usr/games"
MOST_BYTES = 120_000
"""A larger capture is kept as a JPEG, since the samples ship with the package."""
SCREEN = "1280x1024x24"
WINDOW_TIMEOUT = 60
"""Seconds for a program to open its window, and again to finish drawing it."""
STILL_TIME = 6
"""Seconds without a change, after which a window counts as drawn: KSudoku opens on its menu."""


def mid_game(puzzle: Board, seed: int, *, entries: int, notes: int = 0, wrong: str = "") -> Board:
    """Partly played. `wrong` adds a "clashing" or a "quiet" wrong entry."""
    board, solution = puzzle, solve(puzzle).solution or ()
    empty = [cell for cell, symbol in enumerate(board.cells) if not symbol]
    Random(seed).shuffle(empty)
    for cell in empty[:entries]:
        board = board.with_symbol(cell, solution[cell], entered=True)
    empty = empty[entries:]
    symbols = range(1, board.rules.size + 1)

    def fits(cell: int, symbol: int) -> bool:
        return cell not in find_clashes(board.with_symbol(cell, symbol))

    if wrong:
        cell, symbol = next(
            (cell, symbol)
            for cell in empty
            for symbol in symbols
            if symbol != solution[cell] and fits(cell, symbol) == (wrong == "quiet")
        )
        board = board.with_symbol(cell, symbol, entered=True)
        empty.remove(cell)
    for cell in empty[:notes]:
        board = board.with_notes(cell, [symbol for symbol in symbols if fits(cell, symbol)])
    return board


def classic(size: int, seed: int, **play: Any) -> Board:
    return mid_game(new_puzzle(sudoku_rules(size), "hard", seed), seed, **play)


def variant(name: str, seed: int, size: int = 9, **play: Any) -> Board:
    return mid_game(new_puzzle("sudoku", "hard", seed, size=size, variants=[name]), seed, **play)


# The program, the board that it opens, and the label's tags. The killer's seed gives no cage of one
# cell, which Solo refuses and KSudoku shows without its sum.
SCENES: dict[str, tuple[Callable[[Board, Path], Launch], Callable[[], Board], str]] = {
    "real-gnome-notes": (
        gnome_sudoku,
        partial(classic, 9, 11, entries=9, notes=14),
        "entries notes",
    ),
    "real-gnome-wrong-entry": (
        partial(gnome_sudoku, theme="Adwaita:dark"),
        partial(classic, 9, 12, entries=12, wrong="clashing"),
        "dark-window entries wrong-entry",
    ),
    "real-solo-dark-wrong-entry": (
        partial(solo, tile=56, dark=True),
        partial(classic, 9, 13, entries=10, notes=12, wrong="quiet"),
        "dark entries notes wrong-entry",
    ),
    "real-solo-6x6": (
        partial(solo, tile=64),
        partial(classic, 6, 14, entries=5, notes=4),
        "entries notes",
    ),
    "real-solo-16x16": (
        partial(solo, tile=40),
        partial(classic, 16, 15, entries=20),
        "letters entries",
    ),
    "real-solo-jigsaw": (
        partial(solo, tile=48),
        partial(variant, "jigsaw", 16, entries=6),
        "jigsaw entries",
    ),
    "real-solo-killer": (
        partial(solo, tile=64),
        partial(variant, "killer", 19, entries=10, notes=5),
        "killer entries notes",
    ),
    "real-solo-diagonal": (
        partial(solo, tile=48),
        partial(variant, "diagonal", 18, entries=6, notes=6),
        "diagonal entries notes",
    ),
    "real-ksudoku-killer": (ksudoku, partial(variant, "killer", 19, entries=8), "killer entries"),
    "real-ksudoku-jigsaw": (
        ksudoku,
        partial(variant, "jigsaw", 20, size=7, entries=4, notes=5),
        "jigsaw entries notes",
    ),
    "real-ksudoku-diagonal": (ksudoku, partial(variant, "diagonal", 21, entries=0), "diagonal"),
    "real-fifteen": (fifteen, partial(new_puzzle, "slide", "medium", 22, size=4), "slide"),
}


@contextmanager
def running(command: list[str], environment: Mapping[str, str]) -> Iterator[subprocess.Popen[str]]:
    """A program in a process group of its own, so that its helpers end with it."""
    for name in command[: 2 if command[0] == "dbus-run-session" else 1]:
        if not shutil.which(name, path=SEARCH_PATH):
            sys.exit(f"Missing {name}: --help names the packages to install.")
    with subprocess.Popen(
        command,
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def capture(program: Callable[[Board, Path], Launch], board: Board) -> Image.Image:
    environment = {"PATH": SEARCH_PATH, "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp", "-noreset"]
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        running(server, environment) as xvfb,
    ):
        number = xvfb.stdout.readline().strip() if xvfb.stdout else ""
        if not number:
            sys.exit("Xvfb did not start.")
        command, settings = program(board, Path(home))
        environment |= {"DISPLAY": f":{number}", "HOME": home, **settings}
        # The pointer starts in the middle of the screen, where it would light up a cell.
        xdotool(environment, "mousemove", "1279", "1023")
        with running(command, environment):
            window = xdotool(
                environment,
                "search",
                "--sync",
                "--onlyvisible",
                "--name",
                "--class",
                "Sudoku|Solo|Fifteen",
            )
            return still_picture(environment, window.split()[-1])


def still_picture(environment: Mapping[str, str], window: str) -> Image.Image:
    deadline = time.monotonic() + WINDOW_TIMEOUT
    before = None
    while time.monotonic() < deadline:
        time.sleep(STILL_TIME)
        report = xdotool(environment, "getwindowgeometry", "--shell", window)
        geometry = dict(line.split("=") for line in report.split())
        left, top, width, height = (int(geometry[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
        area = (left, top, left + width, top + height)
        picture = ImageGrab.grab(area, xdisplay=environment["DISPLAY"])
        is_blank = picture.getcolors(1) is not None
        if picture == before and not is_blank:
            return picture
        before = picture
    sys.exit("The window never finished drawing.")


def xdotool(environment: Mapping[str, str], *arguments: str) -> str:
    return subprocess.check_output(
        ["xdotool", *arguments], env=environment, text=True, timeout=WINDOW_TIMEOUT
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these samples")
    parser.add_argument("--folder", type=Path, default=Path("samples"))
    arguments = parser.parse_args()
    if unknown := set(arguments.names).difference(SCENES):
        parser.error(f"No sample is called {min(unknown)}. There are {', '.join(SCENES)}.")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in arguments.names or SCENES:
        program, position, tags = SCENES[name]
        board, path = position(), arguments.folder / f"{name}.png"
        picture = capture(program, board)
        picture.save(path, optimize=True)
        if path.stat().st_size > MOST_BYTES:
            path.unlink()
            picture.save(path := path.with_suffix(".jpg"), quality=88)
        describe = solved_label if family_of(board.rules).variants_of(board.rules) else Label.of
        label = describe(board, ("real", "desktop", *tags.split()))
        path.with_suffix(".txt").write_text(format_label(label), encoding="utf-8")
        print(path)


if __name__ == "__main__":
    main()
