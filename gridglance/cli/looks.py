"""The `learn` and `looks` commands."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click

from gridglance import files, looks, pipeline, solver, sources
from gridglance.cli import console, options
from gridglance.solver import GridglanceError
from gridglance.solver.families import family_named
from gridglance.solver.text.header_printing import written
from gridglance.vision.learnt import LearntLook
from gridglance.vision.options import Fix, ReadOptions


@click.command()
@click.argument("image", type=options.PATH)
@click.option("--as", "name", required=True, metavar="NAME", help="What to call the game.")
@click.option("--replace", "may_replace", is_flag=True, help="Replace a look of that name.")
@options.reading_options
def learn(image: Path, name: str, may_replace: bool, read_options: ReadOptions) -> None:
    """Remember a game's look, to read it better.

    What the IMAGE shows is taken from the label beside it (NAME.txt for NAME.png), or else from the
    reading as the options correct it. Later screenshots of that game need no option.
    """
    try:
        _learn(image, name, may_replace, read_options)
    except looks.NameTaken as error:
        raise GridglanceError(f"{error} Choose another name, or add --replace.") from None


def _learn(image: Path, name: str, may_replace: bool, read_options: ReadOptions) -> None:
    path = looks.path_for(name, may_replace)
    data = files.read_file(image, str(image))
    if not files.is_image(data):
        raise GridglanceError(f"{image} is not an image, and a look is learnt from a screenshot.")
    label = next(filter(files.look_up, map(image.with_suffix, files.LABEL_SUFFIXES)), None)
    if label:
        read_options = _with_label(read_options, label)
    position = pipeline.take_in(data, str(image), read_options)
    if position.board is None:
        raise GridglanceError(
            f"No puzzle was found in {image}: give its --corners, and its --puzzle too."
        )
    look = looks.remember(name, position, may_replace)
    console.say(f"Learnt {look.name} from {label or 'the reading'}: {_describe(look)}.")
    if lacking := [n for s, n in enumerate(position.symbol_names, 1) if s not in look.symbols]:
        console.say(f"Not shown clearly, and so left to the reader: {', '.join(lacking)}.")
    console.say(f"Wrote {path}")


@click.command("looks")
@click.option("--forget", metavar="NAME", help="Remove this look.")
def list_looks(forget: str | None) -> None:
    """List the games whose look was learnt, or forget one."""
    if forget is not None:
        looks.forget(forget)
        console.say(f"Forgot {forget}.")
        return
    stored = sorted(looks.stored(), key=lambda look: look.name.casefold())
    for look in stored:
        console.emit(console.printable(f"{look.name}\t{_describe(look)}".expandtabs(24)))
    if not stored:
        console.say("No look is stored. Teach one with: gridglance learn IMAGE --as NAME")


def _describe(look: LearntLook) -> str:
    kind = "in pictures" if look.is_pictured else "in digits"
    shown = f"{len(look.symbols)} of {look.symbol_count} symbols"
    return f"{look.size}x{look.size} {family_named(look.puzzle).noun} {kind}, {shown}"


def _with_label(read_options: ReadOptions, path: Path) -> ReadOptions:
    """The label as corrections of every cell. The options come later, and so outweigh it."""
    data = files.read_file(path, str(path))
    try:
        label = solver.parse_label(data)
    except GridglanceError as error:
        raise sources.within(str(path), error) from None
    if not label.rows:
        raise GridglanceError(f"{path} says that the image shows no puzzle.")
    board = label.board
    return replace(
        read_options,
        puzzle=read_options.puzzle or (board.rules.name if board else None),
        size=read_options.size or len(label.rows),
        box=read_options.box or label.box,
        fixes=(*_as_fixes(label), *read_options.fixes),
        markings=label.markings if label.markings.kinds else None,
    )


def _as_fixes(label: solver.Label) -> list[Fix]:
    # Names mean the same however the reader takes the board to be written, as in 0 and 1.
    nouns = label.board.rules.nouns if label.board else ()
    fixes = []
    for cell, symbol in enumerate(label.cells):
        row, column = divmod(cell, len(label.rows))
        entered = None if label.entries_unsure or not symbol else cell in label.entered
        mark = (
            "." if not symbol else nouns[symbol - 1] if nouns else written(symbol, label.markings)
        )
        fixes.append(Fix(row + 1, column + 1, mark, entered, alone=True))
    return fixes
