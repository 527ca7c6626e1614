"""The options that several commands share."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gridglance.fixes import Fix
from gridglance.solver import SYMBOL_FORMS, GridglanceError

Command = Callable[..., Any]

PATH = click.Path(path_type=Path, readable=False)

ocr = click.option(
    "--ocr",
    type=click.Choice(["auto", "builtin", "tesseract"]),
    default="auto",
    help="How to read digits. auto uses the built-in reader, and asks Tesseract about doubtful "
    "cells if it is installed.",
)
symbols = click.option(
    "--symbols",
    type=click.Choice(SYMBOL_FORMS),
    default="digits",
    help="How to print symbols; emoji and korean are for fruit.",
)


def input_options(command: Command) -> Command:
    decorators = [
        click.argument("arguments", nargs=-1, metavar="INPUT..."),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object a board."),
        click.option("-o", "--output", type=PATH, metavar="FILE", help="Write to this file."),
        click.option("--out-dir", type=PATH, metavar="DIR", help="Write into this folder."),
        click.option(
            "--puzzle", type=click.Choice(["fruit", "sudoku"]), help="Say which puzzle it is."
        ),
        ocr,
        click.option(
            "--set",
            "fixes",
            multiple=True,
            metavar="r3c4=7",
            callback=_parse_fixes,
            help="Say what a cell shows: 0 empties it, and +7 is your own entry. Repeatable.",
        ),
        click.option(
            "--crop",
            metavar="X,Y,W,H",
            callback=_parse_crop,
            help="Look for the board only in this part of the image, in pixels.",
        ),
        click.option("--clipboard", is_flag=True, help="Take the input from the clipboard."),
        click.option("--show", is_flag=True, help="Open what was written."),
        click.option(
            "--debug", type=PATH, metavar="DIR", help="Write a picture of each stage of reading."
        ),
        symbols,
    ]
    for decorate in reversed(decorators):
        command = decorate(command)
    return command


def _parse_fixes(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> tuple[Fix, ...]:
    try:
        return tuple(map(Fix.parse, texts))
    except GridglanceError as error:
        raise click.BadParameter(str(error)) from None


def _parse_crop(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if not re.fullmatch(r"\s*\d{1,9}\s*(,\s*\d{1,9}\s*){3}", text):
        raise click.BadParameter(f"{text!r} should be four whole numbers, as in 0,400,1080,1080.")
    x, y, width, height = map(int, text.split(","))
    if not width or not height:
        raise click.BadParameter("the width and the height must be above 0.")
    return x, y, width, height
