"""Boards as real programs save them. Each function writes one into a fresh home folder."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement

from gridglance.solver import Board, solve
from gridglance.vision.measure.partitions import owners

# Solo's colours by number: background, diagonals, grid, givens, entries, selection, errors, notes.
DARK_SOLO = ("24262b", "30333a", "9aa0ab", "eceff4", "7fd1a0", "3b4252", "ff6b6b", "8fb4d9")
KSUDOKU_ADD = 4  # its number for a cage's operator


class Launch(NamedTuple):
    command: list[str]
    environment: Mapping[str, str]


def gnome_sudoku(board: Board, home: Path, theme: str = "Adwaita") -> Launch:
    cells = [
        {
            "position": divmod(cell, board.rules.size),
            "value": symbol,
            "fixed": bool(symbol) and cell not in board.entered,
            "earmarks": sorted(board.notes_at(cell)),
        }
        for cell, symbol in enumerate(board.cells)
    ]
    folder = home / ".local/share/gnome-sudoku"
    folder.mkdir(parents=True)
    game = {"difficulty_category": "Medium Difficulty", "time_elapsed": 312.0, "cells": cells}
    (folder / "savefile").write_text(json.dumps(game))
    return Launch(["dbus-run-session", "gnome-sudoku"], {"GTK_THEME": theme})


def fifteen(board: Board, home: Path) -> Launch:
    size, tiles = board.rules.size, ",".join(map(str, board.cells))
    return Launch(["sgt-fifteen", f"{size}x{size}:{tiles}"], {"FIFTEEN_TILESIZE": "80"})


def solo(board: Board, home: Path, *, tile: int, dark: bool = False) -> Launch:
    size, markings = board.rules.size, board.rules.markings
    shape = "{}x{}".format(*board.rules.box) if board.rules.box else f"{size}j"
    shape += "x" * markings.diagonals + "k" * bool(markings.cages)
    parts = [_solo_numbers(board.givens.cells)]
    if markings.regions:
        parts.append(_solo_walls(markings.regions, size))
    if markings.cages:
        sums = {cage.cells[0]: cage.total for cage in markings.cages}
        parts.append(_solo_walls(owners([cage.cells for cage in markings.cages], size**2), size))
        parts.append(_solo_numbers(sums.get(cell, 0) for cell in range(size**2)))
    moves = [f"R{c % size},{c // size},{board.cells[c]}" for c in sorted(board.entered)]
    moves += [f"P{c % size},{c // size},{n}" for c in board.notes for n in board.notes_at(c)]
    states = str(len(moves) + 1)
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", "Solo"),
        ("PARAMS", shape),
        ("CPARAMS", shape),
        ("DESC", ",".join(parts)),
        ("NSTATES", states),
        ("STATEPOS", states),
        *(("MOVE", move) for move in moves),
    ]
    saved = home / "game.sav"
    saved.write_text("".join(f"{key:<8}:{len(text)}:{text}\n" for key, text in records))
    environment = {"SOLO_TILESIZE": str(tile)}
    if dark:
        environment["GTK_THEME"] = "Adwaita:dark"
        environment |= {f"SOLO_COLOUR_{n}": colour for n, colour in enumerate(DARK_SOLO)}
    return Launch(["sgt-solo", "--load", str(saved)], environment)


def _solo_numbers(cells: Iterable[int]) -> str:
    """Numbers joined by "_", with a letter for each run of empty cells: a for 1, z for 26."""
    parts = []
    for is_filled, run in groupby(cells, bool):
        symbols = list(run)
        if is_filled:
            parts.append("_".join(map(str, symbols)))
        else:
            whole, rest = divmod(len(symbols) - 1, 26)
            parts.append("z" * whole + chr(ord("a") + rest))
    return "".join(parts)


def _solo_walls(owner: Sequence[int], size: int) -> str:
    """Along the rows and then down the columns, how many open edges come before each wall."""
    lines = [owner[row * size : (row + 1) * size] for row in range(size)]
    lines += [owner[column::size] for column in range(size)]
    edges = "".join("|" if a != b else "." for line in lines for a, b in pairwise(line))
    return "".join("_abcdefghijklmnopqrstuvwxy"[len(run)] for run in edges.split("|"))


def ksudoku(board: Board, home: Path) -> Launch:
    size, markings = board.rules.size, board.rules.markings

    def index(cell: int) -> str:
        """KSudoku counts down the columns."""
        return str(cell % size * size + cell // size)

    def letters(cells: Sequence[int]) -> str:
        by_column = (symbol for column in range(size) for symbol in cells[column::size])
        return "".join(chr(ord("a") + symbol) if symbol else "_" for symbol in by_column)

    root = Element("ksudoku")
    game = SubElement(root, "game")
    puzzle = SubElement(game, "puzzle")
    kind = "KillerSudoku" if markings.cages else "Jigsaw" if markings.regions else "XSudoku"
    shape = {"order": size, "sizeX": size, "sizeY": size, "sizeZ": 1, "name": kind}
    shape |= {"type": "custom", "specific-type": kind, "ncliques": len(board.rules.groups)}
    graph = SubElement(puzzle, "graph", {key: str(value) for key, value in shape.items()})
    SubElement(graph, "sudokugroups", at="0", withblocks="0" if markings.regions else "1")
    for group in board.rules.groups:
        if group.kind in ("region", "diagonal"):
            SubElement(graph, "clique", size=str(size)).text = " ".join(map(index, group.cells))
    for total, cells in markings.cages:
        facts = {"size": len(cells), "operator": KSUDOKU_ADD * (len(cells) > 1), "value": total}
        cage = SubElement(graph, "cage", {key: str(value) for key, value in facts.items()})
        cage.text = " ".join(map(index, cells))
    SubElement(puzzle, "values").text = letters(board.givens.cells)
    SubElement(puzzle, "solution").text = letters(solve(board.givens).solution or ())
    history = SubElement(game, "history")
    for cell in sorted(board.entered):
        SubElement(history, "simple-event", index=index(cell), value=str(board.cells[cell]))
    for cell in board.notes:
        markers = "".join("01"[n + 1 in board.notes_at(cell)] for n in range(size))
        SubElement(history, "simple-event", index=index(cell), markers=markers)
    (home / ".config").mkdir()
    no_dialogs = "[General]\nPlayingKillerSudoku=false\nCageDataEntry=false\n"
    (home / ".config/ksudoku.kmessagebox").write_text(no_dialogs)
    saved = home / "game.xml"
    ElementTree(root).write(saved)
    return Launch(["dbus-run-session", "ksudoku", "--qwindowgeometry", "760x680", str(saved)], {})
