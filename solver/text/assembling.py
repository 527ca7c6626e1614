"""Makes one board of its typed rows and its headers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gridglance.solver.families import family_of
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.header_lines import Header
from gridglance.solver.text.headers import box_of, cells_of, markings_of, notes_of
from gridglance.solver.text.passages import Line
from gridglance.solver.text.spelling import (
    CROSS_MARKS,
    EMPTY_MARKS,
    NOTES_PREFIX,
    OTHER_BLANKS,
    alphabet_spelling,
    bare,
    usual_spelling,
)

_DIGITS_FROM_ZERO = {2: frozenset("01"), 16: frozenset("0123456789ABCDEF")}
"""By how many symbols a puzzle has."""


def assemble(
    rows: list[Line], headers: Sequence[Header], puzzles: Sequence[Rules], box: Header | None
) -> Board:
    """`puzzles` are those of its size that it may be, and `box` is the box line that applies."""
    used = {bare(mark) for mark in {mark for line in rows for mark in line.marks}}
    rules = _rules(used, headers, puzzles, box)
    crossing = CROSS_MARKS if "crossed" in family_of(rules).play.marks else frozenset()
    spelling = _spelling(rules, used) | dict.fromkeys(crossing, 0)
    cells: list[int] = []
    entered, notes = set(), notes_of(headers, rules)
    crossed = set(cells_of(headers, "crosses", rules.size))
    for number, marks in rows:
        for mark in marks:
            if mark in spelling and mark not in crossing:
                cells.append(spelling[mark])
                continue
            symbol = spelling.get(bare(mark))
            if symbol is None:
                raise GridglanceError(
                    f"Line {number} has {mark!r}, which is neither an empty cell (0 or .) "
                    f"nor a symbol of {describe_symbols(rules)}."
                )
            if mark.startswith("+"):
                if not symbol:
                    raise GridglanceError(f"Line {number} has a + with no symbol after it.")
                entered.add(len(cells))
            elif mark.startswith(NOTES_PREFIX):
                notes[len(cells)] = frozenset(map(int, mark[1:]))
            elif mark.upper() in crossing:
                crossed.add(len(cells))
            cells.append(symbol)
    drawn = cells_of(headers, "drawn", rules.size)
    if drawn and "drawn" not in family_of(rules).play.marks:
        raise GridglanceError(f"A {family_of(rules).noun} has no path to draw.")
    return Board(rules, tuple(cells), frozenset(entered), notes, frozenset(crossed), drawn)


def describe_symbols(rules: Rules) -> str:
    span = f"0 to {rules.symbols - 1:X}" if rules.markings.from_zero else f"1 to {rules.symbols}"
    return f"the {rules.size}x{rules.size} {family_of(rules).noun} ({span})"


def _rules(
    used: set[str], headers: Sequence[Header], puzzles: Sequence[Rules], box: Header | None
) -> Rules:
    size = puzzles[0].size
    takes = {kind for rules in puzzles for kind in family_of(rules).takes}
    markings = markings_of(headers, size, box_of(box) if box else None, takes)
    plain = min(puzzles, key=lambda rules: _misfit(rules, used, markings))
    family = family_of(plain)
    if box and box not in headers and "box" not in family.takes:
        markings = replace(markings, box=None)
    elif box and not markings.regions and markings.box not in family.boxes.get(size, ()):
        shape = "x".join(map(str, box_of(box)))
        raise box.fault(f"gives boxes of {shape}, which do not fit the {family.describe(plain)}")
    if "from_zero" in family.takes and _counts_from_zero(used, plain.symbols):
        markings = replace(markings, from_zero=True)
    return family.rules(size, markings)


def _misfit(rules: Rules, used: set[str], markings: Markings) -> tuple[int, int]:
    """How many of the board's kinds of marking, and of its marks, the puzzle lacks."""
    foreign = set(markings.kinds).difference(family_of(rules).takes)
    return len(foreign), len(used - usual_spelling(rules).keys())


def _counts_from_zero(used: set[str], symbols: int) -> bool:
    """0 beside another mark for empty is a symbol, unless the highest is there too."""
    blanks = (EMPTY_MARKS | OTHER_BLANKS) - {"0", "00"}
    digits = _DIGITS_FROM_ZERO.get(symbols, frozenset())
    return "0" in used and bool(used & blanks) and used - blanks - {"00"} <= digits


def _spelling(rules: Rules, used: set[str]) -> dict[str, int]:
    """A is 10, unless the board has only letters and some are too late for that."""
    usual: Mapping[str, int] = usual_spelling(rules)
    blanks = {mark for mark in used if mark in OTHER_BLANKS or usual.get(mark) == 0}
    own_blank = dict.fromkeys(blanks if len(blanks) == 1 else (), 0)
    symbols, alphabet = used - own_blank.keys(), alphabet_spelling(rules)
    is_alphabet = not symbols <= usual.keys() and symbols <= alphabet.keys()
    return {**(alphabet if is_alphabet else usual), **own_blank}
