"""Laying the player's word on a board: typed or read, from `--set` or from the page."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from gridglance.solver import Board, GridglanceError, Rules
from gridglance.solver.families import FAMILIES, family_named, family_of
from gridglance.solver.model.family import PLAIN_VARIANT
from gridglance.solver.model.markings import UNMARKED, Markings
from gridglance.solver.model.wording import number
from gridglance.vision.options import Corrections, Fix, ReadOptions


def corrections_for(
    read_options: ReadOptions, size: int, rules: Rules | None, shown: Board | None
) -> Corrections:
    """`rules` is None for a grid that no family has claimed yet. Marks are laid over `shown`."""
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
        symbols[cell] = _symbol(fix, size, rules)
        if fix.entered is not None:
            entered[cell] = fix.entered
    named = (*read_options.notes, *read_options.crossed, *read_options.entered)
    if not all(0 <= cell < size * size for cell in named):
        raise GridglanceError(f"A note, a cross or an entry lies outside the {size}x{size} board.")
    corrections = Corrections(
        symbols, entered, read_options.notes, read_options.crossed, alone=frozenset(alone)
    )
    if read_options.markings:
        marked = frozenset(range(size * size))
        corrections = replace(corrections, markings=read_options.markings, marked=marked)
    lines = [*read_options.marks, *[f"goal: {read_options.goal}"] * bool(read_options.goal)]
    return _with_lines(corrections, lines, size, rules, shown) if lines else corrections


def corrected_typed(board: Board, name: str, read_options: ReadOptions) -> Board:
    _check_kind(board.rules, name, read_options)
    size = board.rules.size
    corrections = corrections_for(read_options, size, board.rules, board)
    rules = _typed_rules(board.rules, corrections.markings, name, read_options)
    cells = tuple(corrections.symbols.get(cell, own) for cell, own in enumerate(board.cells))
    return Board(
        rules,
        cells,
        corrections.entries(board.entered, cells),
        {**board.notes, **corrections.notes},
        corrections.crosses(board.crossed),
        board.drawn if corrections.drawn is None else corrections.drawn,
    )


def states_distinct(read_options: ReadOptions) -> bool:
    """Whether the player has said if lines must differ."""
    return bool(read_options.markings) or any("distinct" in m.lower() for m in read_options.marks)


def no_such_board(name: str, count: int, wanted: int) -> GridglanceError:
    held = f"{number(count)} board{'s' * (count != 1)}"
    return GridglanceError(f"{name} holds {held}, so there is no board {wanted}.")


def _with_lines(
    corrections: Corrections, lines: list[str], size: int, rules: Rules | None, shown: Board | None
) -> Corrections:
    """Only what the lines change is the player's word; the rest stays the reader's."""
    from gridglance.solver.text.marks import Marks, with_marks

    old = Marks(shown.rules.markings, shown.notes, shown.crossed, shown.drawn) if shown else Marks()
    old = old._replace(markings=corrections.markings or old.markings)
    new = with_marks(old, lines, size, rules)
    notes = {cell: new.notes.get(cell, frozenset()) for cell in {*old.notes, *new.notes}}
    notes = {cell: own for cell, own in notes.items() if own != old.notes.get(cell)}
    crossed = {cell: cell in new.crossed for cell in old.crossed ^ new.crossed}
    is_marked = new.markings != old.markings or new.named
    return replace(
        corrections,
        notes={**corrections.notes, **notes},
        crossed={**corrections.crossed, **crossed},
        drawn=None if new.drawn == old.drawn else new.drawn,
        markings=new.markings if is_marked else corrections.markings,
        marked=corrections.marked | new.named,
    )


def _check_kind(rules: Rules, name: str, read_options: ReadOptions) -> None:
    if read_options.puzzle not in (None, rules.name):
        asked = family_named(str(read_options.puzzle))
        raise GridglanceError(f"{name} is a {family_of(rules).noun}, not a {asked.noun}.")
    if read_options.size not in (None, rules.size):
        raise GridglanceError(f"{name} has {rules.size} cells a side, not {read_options.size}.")


def _typed_rules(
    rules: Rules, markings: Markings | None, name: str, read_options: ReadOptions
) -> Rules:
    if not (markings or read_options.variants or read_options.box):
        return rules
    family, markings = family_of(rules), markings or rules.markings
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


def _symbol(fix: Fix, size: int, rules: Rules | None) -> int:
    from gridglance.solver import parse_symbol

    if rules:
        return parse_symbol(fix.mark, rules)
    if fix.mark.isdecimal() and int(fix.mark) < size * size:
        return int(fix.mark)
    for family in FAMILIES:
        with suppress(GridglanceError):
            return parse_symbol(fix.mark, family.plain_rules(size))
    raise GridglanceError(f"{fix.mark!r} is not a symbol of any {size}x{size} puzzle.")
