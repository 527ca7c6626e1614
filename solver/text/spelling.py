"""What each typed mark means in a puzzle. Marks are looked up in upper case."""

from __future__ import annotations

import re
from functools import lru_cache
from string import ascii_uppercase

from gridglance.solver.model.rules import KEPT_RULES, Rules

EMPTY_MARKS = frozenset(["0", "00", ".", "_", "□", ""])
"""The last is an empty field of a spreadsheet."""
OTHER_BLANKS = frozenset("X*-")
"""Empty cells too, on a board that uses one of them and no other mark for that."""
CROSS_MARKS = frozenset("X\u00d7\u2715\u274c")
NOTES_PREFIX = "("
"""Begins the mark of a cell that lists its notes. Typed brackets never get as far as a mark."""
NINE_BY_NINE = re.compile(r"[0-9.]{81}")


def notes_mark(mask: int) -> str:
    """For a 9x9 board's cell whose candidates are these bits. All nine are as good as none."""
    notes = [str(digit) for digit in range(1, 10) if mask >> (digit - 1) & 1]
    return NOTES_PREFIX + "".join(notes) if 0 < len(notes) < 9 else "."


def bare(mark: str) -> str:
    """A mark in upper case, without the + of an entry. A cell with notes is empty."""
    return "" if mark.startswith(NOTES_PREFIX) else mark.removeprefix("+").upper()


@lru_cache(KEPT_RULES)
def usual_spelling(rules: Rules) -> dict[str, int]:
    """Mark -> symbol, for numbers and all of the puzzle's own forms."""
    symbols = dict.fromkeys(EMPTY_MARKS, 0)
    for symbol in () if "digits" in rules.spellings else range(1, rules.symbols + 1):
        symbols[str(symbol)] = symbols[f"{symbol:02}"] = symbol
    for spelling in (*rules.spellings.values(), rules.nouns):
        symbols.update((mark.upper(), symbol) for symbol, mark in enumerate(spelling, 1))
    return symbols | {name.upper(): symbol for name, symbol in rules.other_names.items()}


@lru_cache(KEPT_RULES)
def alphabet_spelling(rules: Rules) -> dict[str, int]:
    """Mark -> symbol with A as 1, unless letters are the initials of named symbols."""
    letters = "" if rules.nouns else ascii_uppercase[: rules.symbols]
    return dict.fromkeys(EMPTY_MARKS, 0) | {letter: n for n, letter in enumerate(letters, 1)}


def is_known(mark: str, rules: Rules) -> bool:
    return bare(mark) in usual_spelling(rules) or bare(mark) in alphabet_spelling(rules)
