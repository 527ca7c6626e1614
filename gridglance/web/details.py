"""The JSON that passes between the page and its routes. A cell is `row * size + column`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import request

from gridglance.findings import Mode
from gridglance.solver import FRUIT, Board, GridglanceError, Rules, sudoku_rules

Details = Mapping[str, Any]

MODES: tuple[Mode, ...] = ("answer", "hint", "mistakes")


@contextmanager
def sent_details() -> Iterator[Details]:
    """The form field `details`. Anything missing or misshapen inside the block is a bad request."""
    try:
        yield json.loads(request.form["details"])
    except GridglanceError:
        raise
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise GridglanceError("The request was not understood; reload the page.") from None


def as_mode(value: object) -> Mode:
    for mode in MODES:
        if value == mode:
            return mode
    raise GridglanceError(f"The mode is answer, hint or mistakes, not {value!r}.")


def as_level(value: object) -> int:
    if str(value) not in ("1", "2", "3"):
        raise GridglanceError(f"A hint's level is 1, 2 or 3, not {value!r}.")
    return int(str(value))


def as_rules(sent: Details) -> Rules:
    if sent["puzzle"] == FRUIT.name:
        return FRUIT
    box = sent.get("box")
    return sudoku_rules(int(sent["size"]), (int(box[0]), int(box[1])) if box else None)


def as_board(sent: Details) -> Board:
    return Board(as_rules(sent), sent["cells"], sent["entered"])


def board_json(board: Board) -> Details:
    return {
        "puzzle": board.rules.name,
        "size": board.rules.size,
        "box": board.rules.box,
        "cells": board.cells,
        "entered": sorted(board.entered),
    }
