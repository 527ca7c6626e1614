"""The options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from gridglance.options import ENGINES, PUZZLES, VARIANTS, Options, options_of
from gridglance.solver import SYMBOL_FORMS
from gridglance.solver.model.markings import GOALS

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

PATH = click.Path(path_type=Path, readable=False)

ocr = click.option(
    "--ocr",
    type=click.Choice(ENGINES),
    default="auto",
    help="How to read digits. auto uses the built-in reader, and asks Tesseract about doubtful "
    "cells if it is installed.",
)
symbols = click.option(
    "--symbols",
    type=click.Choice(SYMBOL_FORMS),
    default="digits",
    help="How to print symbols, where the puzzle has that form.",
)
variant = click.option(
    "--variant", type=click.Choice(VARIANTS), multiple=True, help="Say which kind. Repeatable."
)
goal = click.option("--goal", type=click.Choice(GOALS), help="How a slide puzzle's tiles end.")
size = click.option("--size", type=int, metavar="N", help="The cells along a side.")

_READING: list[Decorator] = [
    click.option("--puzzle", type=click.Choice(PUZZLES), help="Say which puzzle it is."),
    variant,
    click.option(
        "--set",
        multiple=True,
        metavar="r3c4=7",
        help="Say what a cell shows: 0 empties it, +7 is your own entry and !7 a given. "
        "Repeatable.",
    ),
    click.option(
        "--mark",
        multiple=True,
        metavar="LINE",
        help="Correct a cage, sum, region, sign, wall or note with a line of the text format, such "
        'as "cages: 12=r1c1,r1c2". It replaces what it overlaps. Repeatable.',
    ),
    goal,
    click.option(
        "--board", metavar="N|all", help="Which board of several, in reading order, or all of them."
    ),
    click.option(
        "--crop",
        metavar="X,Y,W,H",
        help="Look for the board only in this part of the image, in pixels.",
    ),
    click.option(
        "--corners",
        metavar="X,Y,X,Y,X,Y,X,Y",
        help="The board's corners, clockwise from its top left, in pixels.",
    ),
    size,
    click.option("--box", metavar="3x2", help="A box's rows and columns."),
    ocr,
]
_INPUT_AND_OUTPUT: list[Decorator] = [
    click.argument("arguments", nargs=-1, metavar="INPUT..."),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object a board."),
    click.option("-o", "--output", type=PATH, metavar="FILE", help="Write to this file."),
    click.option("--out-dir", type=PATH, metavar="DIR", help="Write into this folder."),
    click.option("--clipboard", is_flag=True, help="Take the input from the clipboard."),
    click.option("--show", is_flag=True, help="Open what was written."),
    click.option(
        "--debug", type=PATH, metavar="DIR", help="Write a picture of each stage of reading."
    ),
    symbols,
]


def reading_options(command: Command) -> Command:
    """The command gets them as one argument, `read_options`."""

    @wraps(command)
    def guided(**given: Any) -> Any:
        options = {name: given.pop(name) for name in Options.__optional_keys__ & given.keys()}
        return command(read_options=options_of(**options), **given)

    return _with(_READING, guided)


def input_options(command: Command) -> Command:
    return _with(_INPUT_AND_OUTPUT, reading_options(command))


def _with(decorators: list[Decorator], command: Command) -> Command:
    for decorate in reversed(decorators):
        command = decorate(command)
    return command
