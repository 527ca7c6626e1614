"""The values of header lines, which carry all that a board shows besides its symbols."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from gridglance.solver.model.markings import (
    Cage,
    Inequality,
    Markings,
    MathCage,
    Sign,
    Wall,
)
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.header_lines import CAGE_OPERATORS, CELL, Header
from gridglance.solver.text.spelling import usual_spelling


def box_of(header: Header) -> tuple[int, int]:
    high, wide = map(int, re.findall("[0-9]+", header.words[0]))
    return high, wide


def size_shown(headers: Sequence[Header]) -> int | None:
    """The size of a board that regions or cages describe, for one typed with no rows."""
    rows = words_of(headers, "regions")
    caged = " ".join(word for _, word in words_of(headers, "cages")).lower()
    numbers = [int(number) for place in re.findall(CELL, caged) for number in place]
    return len(rows) or max(numbers, default=None)


def markings_of(
    headers: Sequence[Header], size: int, box: tuple[int, int] | None, takes: Collection[str]
) -> Markings:
    """`takes` are the puzzle's kinds of marking, which say what a cage with no operator is."""
    regions = words_of(headers, "regions")
    for header, row in regions if len(regions) > 1 else ():
        if len(row) != size:
            raise header.fault(f"has {row!r} for a row of regions, but a row has {size} cells")
    cages = [_cage(header, word, size) for header, word in words_of(headers, "cages")]
    are_sums = "math_cages" not in takes and all(cage.op in (None, "+") for cage in cages)
    signs = [(header.cells(word, size), word) for header, word in words_of(headers, "signs")]
    return Markings(
        regions=tuple(ord(letter) for _, row in regions for letter in row),
        cages=tuple(Cage(cage.target, cage.cells) for cage in cages if are_sums),
        math_cages=() if are_sums else tuple(cages),
        diagonals=_says_yes(headers, "diagonals"),
        signs=tuple(Sign(a, b, "=" in word) for (a, b), word in signs if not {*"<>"} & {*word}),
        inequalities=(
            *(Inequality(a, b) for (a, b), word in signs if "<" in word),
            *(Inequality(b, a) for (a, b), word in signs if ">" in word),
        ),
        walls=tuple(Wall(*header.cells(word, size)) for header, word in words_of(headers, "walls")),
        distinct=_says_yes(headers, "distinct"),
        goal=next((word for _, word in reversed(words_of(headers, "goal"))), ""),
        box=box,
        from_zero=bool(words_of(headers, "symbols")),
    )


def _cage(header: Header, word: str, size: int) -> MathCage:
    clue = word.partition("=")[0].lower()
    op = CAGE_OPERATORS.get(clue[-1])
    return MathCage(int(clue[:-1] if op else clue), op, tuple(header.cells(word, size)))


def _says_yes(headers: Sequence[Header], key: str) -> bool:
    return any(word.lower() in ("yes", "true") for _, word in words_of(headers, key))


def notes_of(headers: Sequence[Header], rules: Rules) -> dict[int, frozenset[int]]:
    spelling = usual_spelling(rules)
    notes: dict[int, frozenset[int]] = {}
    for header, word in words_of(headers, "pencil"):
        place, _, values = word.upper().partition("=")
        # Where no symbol takes two digits, the commas may be left out.
        marks = values.split(",") if "," in values or values in spelling else list(values)
        for mark in marks:
            if not spelling.get(mark):
                raise header.fault(f"has the note {mark!r}, which is no symbol of this board")
        (cell,) = header.cells(place, rules.size)
        notes[cell] = notes.get(cell, frozenset()).union(spelling[mark] for mark in marks)
    return notes


def cells_of(headers: Sequence[Header], key: str, size: int) -> tuple[int, ...]:
    """All that the lines of one key name, in order."""
    named = words_of(headers, key)
    return tuple(cell for header, word in named for cell in header.cells(word, size))


def words_of(headers: Sequence[Header], key: str) -> list[tuple[Header, str]]:
    return [(header, word) for header in headers if header.key == key for word in header.words]
