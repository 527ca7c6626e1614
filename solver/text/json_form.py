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
from gridglance.solver.model.markings import Cage, Inequality, Markings, MathCage, Sign, Wall
from gridglance.solver.model.rules import Rules

MARK_KEYS: tuple[str, ...] = ("regions", "cages", "diagonals", "signs", "notes", "crossed")
MARK_KEYS += ("walls", "distinct", "goal", "drawn")
_SIGNS = {"=": True, "x": False}
_ORDERS = {"<": 1, ">": -1}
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
    """The MARK_KEYS: the board's markings and the player's marks. None where one does not apply."""
    size, markings, family = board.rules.size, board.rules.markings, family_of(board.rules)

    def place(cell: int) -> list[int]:
        return [cell // size + 1, cell % size + 1]

    regions = [list(markings.regions[n : n + size]) for n in range(0, len(markings.regions), size)]
    cages: list[dict[str, Any]] = [
        {"sum": total, "cells": [*map(place, cells)]} for total, cells in markings.cages
    ]
    cages += [
        {"target": target, "op": op, "cells": [*map(place, cells)]}
        for target, op, cells in markings.math_cages
    ]
    signs = [
        {"cells": [place(first), place(second)], "sign": "=" if same else "x"}
        for first, second, same in markings.signs
    ]
    signs += [{"cells": [*map(place, sign)], "sign": "<"} for sign in markings.inequalities]
    walls = [[*map(place, wall)] for wall in markings.walls]
    takes = {*family.takes, *family.play.marks}
    notes = [{"cell": place(cell), "values": sorted(own)} for cell, own in board.notes.items()]
    return {
        "regions": regions or None,
        "cages": cages or None,
        "diagonals": markings.diagonals if "diagonals" in takes else None,
        "signs": signs if takes & {"signs", "inequalities"} else None,
        "notes": notes if notes or "notes" in takes else None,
        "crossed": [*map(place, sorted(board.crossed))] if "crossed" in takes else None,
        "walls": walls if "walls" in takes else None,
        "distinct": markings.distinct if "distinct" in takes else None,
        "goal": markings.goal_name if "goal" in takes else None,
        "drawn": [*map(place, board.drawn)] if "drawn" in takes else None,
    }


def board_from_json(sent: Mapping[str, Any]) -> Board:
    """The inverse of `board_to_json`. Only `puzzle`, `size` and `cells` are needed."""
    rules = rules_from_json(sent)
    try:
        notes = {_cell(n["cell"], rules.size): n["values"] for n in sent.get("notes") or ()}
        crossed = frozenset(_cell(place, rules.size) for place in sent.get("crossed") or ())
        drawn = tuple(_cell(place, rules.size) for place in sent.get("drawn") or ())
        entered = sent.get("entered") or frozenset()
        return Board(rules, sent["cells"], entered, notes, crossed, drawn)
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

    def cells(places: Sequence[Sequence[int]]) -> tuple[int, ...]:
        return tuple(_cell(place, size) for place in places)

    try:
        signs = [(cells(sign["cells"]), sign["sign"]) for sign in sent.get("signs") or ()]
        cages = [(cage, cells(cage["cells"])) for cage in sent.get("cages") or ()]
        return Markings(
            regions=tuple(int(region) for row in sent.get("regions") or () for region in row),
            cages=tuple(Cage(cage["sum"], own) for cage, own in cages if "target" not in cage),
            math_cages=tuple(
                MathCage(cage["target"], str(cage.get("op") or ""), own)
                for cage, own in cages
                if "target" in cage
            ),
            diagonals=bool(sent.get("diagonals")),
            signs=tuple(Sign(a, b, _SIGNS[sign]) for (a, b), sign in signs if sign not in _ORDERS),
            inequalities=tuple(
                Inequality(*pair[:: _ORDERS[sign]]) for pair, sign in signs if sign in _ORDERS
            ),
            walls=tuple(Wall(*cells(wall)) for wall in sent.get("walls") or ()),
            distinct=bool(sent.get("distinct")),
            goal=str(sent.get("goal") or ""),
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
