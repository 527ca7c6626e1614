"""Capture real Sudoku programs on a virtual screen, as labelled samples.

    python -m tools.capture_programs [FOLDER]

Needs Debian's xvfb, xdotool, dbus, gnome-sudoku and sgt-puzzles. Each program opens a saved game
that this script writes, so a label is the very position that the program was given.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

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

PROGRAMS = ("Xvfb", "xdotool", "dbus-run-session", "gnome-sudoku", "sgt-solo")
SEARCH_PATH = os.environ.get("PATH", os.defpath) + os.pathsep + "/usr/games"
SCREEN = "1280x1024x24"
WINDOW_TIMEOUT = 60
"""Seconds for a program to open its window, and again to finish drawing it."""
STILL_TIME = 0.7
"""Seconds without a change, after which a window counts as drawn."""

# Solo's colours by number: background, diagonals, grid, givens, entries, selection, errors, notes.
DARK_SOLO = ("24262b", "30333a", "9aa0ab", "eceff4", "7fd1a0", "3b4252", "ff6b6b", "8fb4d9")


@dataclass(frozen=True)
class Position:
    board: Board
    notes: Mapping[int, list[int]]


@dataclass(frozen=True)
class Scene:
    name: str
    launch: Callable[[Path], list[str]]
    """Writes the saved game into a fresh home folder, and gives the command."""
    label: Label
    environment: Mapping[str, str] = field(default_factory=dict)


def mid_game(size: int, seed: int, *, entries: int, notes: int = 0, wrong: str = "") -> Position:
    """A hard puzzle, partly played. `wrong` adds a "clashing" or a "quiet" wrong entry."""
    board = new_puzzle(sudoku_rules(size), "hard", seed)
    solution = solve(board).solution or ()
    empty = [cell for cell, symbol in enumerate(board.cells) if not symbol]
    Random(seed).shuffle(empty)
    for cell in empty[:entries]:
        board = board.with_symbol(cell, solution[cell], entered=True)
    empty = empty[entries:]
    symbols = range(1, size + 1)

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
    return Position(board, {cell: [s for s in symbols if fits(cell, s)] for cell in empty[:notes]})


def gnome_sudoku(name: str, position: Position, tags: str, theme: str = "Adwaita") -> Scene:
    board = position.board
    cells = [
        {
            "position": divmod(cell, board.rules.size),
            "value": symbol,
            "fixed": bool(symbol) and cell not in board.entered,
            "earmarks": position.notes.get(cell, []),
        }
        for cell, symbol in enumerate(board.cells)
    ]

    def launch(home: Path) -> list[str]:
        folder = home / ".local/share/gnome-sudoku"
        folder.mkdir(parents=True)
        game = {"difficulty_category": "Medium Difficulty", "time_elapsed": 312.0, "cells": cells}
        (folder / "savefile").write_text(json.dumps(game))
        return ["dbus-run-session", "gnome-sudoku"]

    return Scene(name, launch, Label.of(board, tuple(tags.split())), {"GTK_THEME": theme})


def solo(name: str, position: Position, tags: str, *, tile: int, dark: bool = False) -> Scene:
    board = position.board
    size = board.rules.size
    high, wide = board.rules.box or (size, 1)
    moves = [f"R{c % size},{c // size},{board.cells[c]}" for c in sorted(board.entered)]
    moves += [f"P{c % size},{c // size},{n}" for c, notes in position.notes.items() for n in notes]
    states = str(len(moves) + 1)
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", "Solo"),
        ("PARAMS", f"{high}x{wide}"),
        ("CPARAMS", f"{high}x{wide}"),
        ("DESC", solo_description(board.givens)),
        ("NSTATES", states),
        ("STATEPOS", states),
        *(("MOVE", move) for move in moves),
    ]

    def launch(home: Path) -> list[str]:
        saved = home / "game.sav"
        saved.write_text("".join(f"{key:<8}:{len(text)}:{text}\n" for key, text in records))
        return ["sgt-solo", "--load", str(saved)]

    environment = {"SOLO_TILESIZE": str(tile)}
    if dark:
        environment["GTK_THEME"] = "Adwaita:dark"
        environment |= {f"SOLO_COLOUR_{n}": colour for n, colour in enumerate(DARK_SOLO)}
    return Scene(name, launch, Label.of(board, tuple(tags.split())), environment)


def solo_description(givens: Board) -> str:
    """Numbers joined by "_", with a letter for each run of empty cells: a for 1, z for 26."""
    parts = []
    for is_filled, run in groupby(givens.cells, bool):
        symbols = list(run)
        if is_filled:
            parts.append("_".join(map(str, symbols)))
        else:
            whole, rest = divmod(len(symbols) - 1, 26)
            parts.append("z" * whole + chr(ord("a") + rest))
    return "".join(parts)


def scenes() -> list[Scene]:
    return [
        gnome_sudoku(
            "real-gnome-notes", mid_game(9, 11, entries=9, notes=14), "real desktop entries notes"
        ),
        gnome_sudoku(
            "real-gnome-wrong-entry",
            mid_game(9, 12, entries=12, wrong="clashing"),
            "real desktop dark-window entries wrong-entry",
            theme="Adwaita:dark",
        ),
        solo(
            "real-solo-dark-wrong-entry",
            mid_game(9, 13, entries=10, notes=12, wrong="quiet"),
            "real desktop dark entries notes wrong-entry",
            tile=56,
            dark=True,
        ),
        solo(
            "real-solo-6x6",
            mid_game(6, 14, entries=5, notes=4),
            "real desktop entries notes",
            tile=64,
        ),
        solo(
            "real-solo-16x16", mid_game(16, 15, entries=20), "real desktop letters entries", tile=40
        ),
        Scene(
            "real-solo-jigsaw",
            lambda _: ["sgt-solo", "9j#16"],
            Label("none", tags=("real", "desktop", "variant", "jigsaw")),
            {"SOLO_TILESIZE": "48"},
        ),
    ]


@contextmanager
def running(command: list[str], environment: Mapping[str, str]) -> Iterator[subprocess.Popen[str]]:
    """A program in a process group of its own, so that its helpers end with it."""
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


def capture(scene: Scene) -> Image.Image:
    environment = {"PATH": SEARCH_PATH, "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp", "-noreset"]
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        running(server, environment) as xvfb,
    ):
        number = xvfb.stdout.readline().strip() if xvfb.stdout else ""
        if not number:
            sys.exit("Xvfb did not start.")
        environment |= {"DISPLAY": f":{number}", "HOME": home, **scene.environment}
        # The pointer starts in the middle of the screen, where it would light up a cell.
        xdotool(environment, "mousemove", "1279", "1023")
        with running(scene.launch(Path(home)), environment):
            window = xdotool(
                environment, "search", "--sync", "--onlyvisible", "--name", "Sudoku|Solo"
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
    parser.add_argument("folder", nargs="?", type=Path, default=Path("samples"))
    folder = parser.parse_args().folder
    if missing := [name for name in PROGRAMS if not shutil.which(name, path=SEARCH_PATH)]:
        sys.exit(f"Missing {', '.join(missing)}: --help names the packages to install.")
    folder.mkdir(parents=True, exist_ok=True)
    for scene in scenes():
        path = folder / f"{scene.name}.png"
        capture(scene).save(path, optimize=True)
        path.with_suffix(".txt").write_text(format_label(scene.label), encoding="utf-8")
        print(path)


if __name__ == "__main__":
    main()
