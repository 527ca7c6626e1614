"""Laying the player's word on a board: typed or read, from `--set` or from the page."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from gridglance.solver import Board, GridglanceError, Rules, parse_symbol
from gridglance.solver.families import FAMILIES, family_named, family_of
from gridglance.solver.model.family import PLAIN_VARIANT
from gridglance.solver.model.markings import UNMARKED, Markings
from gridglance.solver.model.wording import number
from gridglance.vision.options import Corrections, Fix, ReadOptions


def corrections_for(read_options: ReadOptions, size: int, rules: Rules | None) -> Corrections:
    """`rules` is None for a grid that no family has claimed yet."""
    symbols: dict[int, int] = {}
    entered, alone = dict(read_options.entered), set()
    for fix in read_options.fixes:
        if not (1 <= fix.row <= size and 1 <= fix.column <= size):
            raise GridglanceError(
                f"There is no cell r{fix.row}c{fix.column} on a {size}x{size} board."
            )
        cell = (fix.row - 1) * size + fix.column - 1
        if symbols.pop(cell, None) == 0 or fix.alone:
            alone.add(cell)
        symbols[cell] = parse_symbol(fix.mark, rules) if rules else _any_symbol(fix, size)
        if fix.entered is not None:
            entered[cell] = fix.entered
    named = (*read_options.notes, *read_options.crossed, *read_options.entered)
    if not all(0 <= cell < size * size for cell in named):
        raise GridglanceError(f"A note, a cross or an entry lies outside the {size}x{size} board.")
    return Corrections(
        symbols, entered, read_options.notes, read_options.crossed, alone=frozenset(alone)
    )


def corrected_typed(board: Board, name: str, read_options: ReadOptions) -> Board:
    rules = _typed_rules(board.rules, name, read_options)
    corrections = corrections_for(read_options, rules.size, rules)
    cells = tuple(corrections.symbols.get(cell, own) for cell, own in enumerate(board.cells))
    return Board(
        rules,
        cells,
        corrections.entries(board.entered, cells),
        {**board.notes, **corrections.notes},
        corrections.crosses(board.crossed),
    )


def no_such_board(name: str, count: int, wanted: int) -> GridglanceError:
    held = f"{number(count)} board{'s' * (count != 1)}"
    return GridglanceError(f"{name} holds {held}, so there is no board {wanted}.")


def _typed_rules(rules: Rules, name: str, read_options: ReadOptions) -> Rules:
    family = family_of(rules)
    if read_options.puzzle not in (None, rules.name):
        asked = family_named(str(read_options.puzzle))
        raise GridglanceError(
            f"{name} has the {rules.cell_count} cells of a {rules.name} board, "
            f"but {asked.name} was asked for."
        )
    if read_options.size not in (None, rules.size):
        raise GridglanceError(f"{name} has {rules.size} cells a side, not {read_options.size}.")
    if not (read_options.markings or read_options.variants or read_options.box):
        return rules
    markings = read_options.markings or rules.markings
    if read_options.variants == (PLAIN_VARIANT,):
        markings = Markings(box=markings.box)
    for variant in family.variants:
        if variant.name in read_options.variants and variant.marking not in markings.kinds:
            if not isinstance(getattr(UNMARKED, variant.marking), bool):
                raise GridglanceError(
                    f"{name} needs a '# {variant.marking}:' line to be {variant.name}."
                )
            markings = markings.with_flag(variant.marking)
    return family.rules(rules.size, replace(markings, box=read_options.box or markings.box))


def _any_symbol(fix: Fix, size: int) -> int:
    if fix.mark.isdecimal() and int(fix.mark) < size * size:
        return int(fix.mark)
    for family in FAMILIES:
        with suppress(GridglanceError):
            return parse_symbol(fix.mark, family.rules(size))
    raise GridglanceError(f"{fix.mark!r} is not a symbol of any {size}x{size} puzzle.")
