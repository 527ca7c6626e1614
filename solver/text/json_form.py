"""A board as JSON.

`cells` and `entered` count cells from 0 in reading order, as games saved in browsers do. Under
every other key a cell is `[row, column]`, from 1.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gridglance.solver.families import family_named, family_of
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import Cage, Markings, Sign
from gridglance.solver.model.rules import Rules

MARK_KEYS = ("regions", "cages", "diagonals", "signs", "notes", "crossed")
_SIGNS = {"=": True, "x": False}
_MISSHAPEN = (AttributeError, LookupError, OverflowError, TypeError, ValueError)
_NOT_A_BOARD = "The JSON does not have the form of a board."


def board_to_json(board: Board) -> dict[str, Any]:
    rules = board.rules
    return {
        "puzzle": rules.name,
        "size": rules.size,
        "box": list(rules.box) if rules.box else None,
        "cells": list(board.cells),
        "entered": sorted(board.entered),
        "from_zero": rules.markings.from_zero,
    } | marks_to_json(board)


def marks_to_json(board: Board) -> dict[str, Any]:
    """The MARK_KEYS: the board's markings, notes and crosses. None where one does not apply."""
    size, markings, family = board.rules.size, board.rules.markings, family_of(board.rules)

    def place(cell: int) -> list[int]:
        return [cell // size + 1, cell % size + 1]

    regions = [list(markings.regions[n : n + size]) for n in range(0, len(markings.regions), size)]
    cages = [{"sum": total, "cells": [*map(place, cells)]} for total, cells in markings.cages]
    signs = [
        {"cells": [place(first), place(second)], "sign": "=" if same else "x"}
        for first, second, same in markings.signs
    ]
    notes = [{"cell": place(cell), "values": sorted(own)} for cell, own in board.notes.items()]
    return {
        "regions": regions or None,
        "cages": cages or None,
        "diagonals": markings.diagonals if "diagonals" in family.takes else None,
        "signs": signs if "signs" in family.takes else None,
        "notes": notes if notes or family.takes_notes else None,
        "crossed": [*map(place, sorted(board.crossed))] if family.takes_crosses else None,
    }


def board_from_json(sent: Mapping[str, Any]) -> Board:
    """The inverse of `board_to_json`. Only `puzzle`, `size` and `cells` are needed."""
    rules = rules_from_json(sent)
    try:
        notes = {_cell(n["cell"], rules.size): n["values"] for n in sent.get("notes") or ()}
        crossed = frozenset(_cell(place, rules.size) for place in sent.get("crossed") or ())
        return Board(rules, sent["cells"], sent.get("entered") or frozenset(), notes, crossed)
    except _MISSHAPEN:
        raise GridglanceError(_NOT_A_BOARD) from None


def rules_from_json(sent: Mapping[str, Any]) -> Rules:
    try:
        family = family_named(sent["puzzle"])
        size = family.checked_size(sent.get("size"))
        return family.rules(size, markings_from_json(sent, size))
    except _MISSHAPEN:
        raise GridglanceError(_NOT_A_BOARD) from None


def markings_from_json(sent: Mapping[str, Any], size: int) -> Markings:
    """The markings alone, which need not make valid rules yet."""
    try:
        signs = [(sign["cells"], _SIGNS[sign["sign"]]) for sign in sent.get("signs") or ()]
        return Markings(
            regions=tuple(int(region) for row in sent.get("regions") or () for region in row),
            cages=tuple(
                Cage(cage["sum"], tuple(_cell(place, size) for place in cage["cells"]))
                for cage in sent.get("cages") or ()
            ),
            diagonals=bool(sent.get("diagonals")),
            signs=tuple(Sign(_cell(a, size), _cell(b, size), same) for (a, b), same in signs),
            box=sent.get("box"),
            from_zero=bool(sent.get("from_zero")),
        )
    except _MISSHAPEN:
        raise GridglanceError(_NOT_A_BOARD) from None


def _cell(place: Sequence[int], size: int) -> int:
    row, column = map(int, place)
    if not (1 <= row <= size and 1 <= column <= size):
        raise GridglanceError(f"The {size}x{size} board has no row {row}, column {column}.")
    return (row - 1) * size + column - 1
