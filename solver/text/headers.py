"""The values of header lines, which carry all that a board shows besides its symbols."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence
from string import ascii_uppercase

from gridglance.solver.model.markings import (
    Cage,
    Inequality,
    Markings,
    MathCage,
    Sign,
    Wall,
    short_name,
)
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.header_lines import CAGE_OPERATORS, CELL, Header
from gridglance.solver.text.spelling import usual_spelling

LINE_WIDTH = 100
"""Characters, after which a printed header goes on under the same key."""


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


def box_line(box: tuple[int, int]) -> str:
    return f"# box: {box[0]}x{box[1]}"


def written(symbol: int, markings: Markings) -> str:
    """A symbol as headers and labels write it."""
    return f"{symbol - 1:X}" if markings.from_zero else str(symbol)


def cell_names(cells: Iterable[int], size: int, between: str = ",") -> str:
    return between.join(short_name(cell, size) for cell in cells)


def marking_words(size: int, markings: Markings) -> dict[str, list[str]]:
    """Key -> the words of its value, for all markings but the boxes and the symbols' range."""
    letters = "".join(ascii_uppercase[region - 1] for region in markings.regions)
    cages = [*(MathCage(total, None, cells) for total, cells in markings.cages)]
    cages += markings.math_cages
    signs = [cell_names(sign[:2], size, "=" if sign.same else "x") for sign in markings.signs]
    return {
        "regions": textwrap.wrap(letters, size) if letters else [],
        "cages": [f"{target}{op or ''}={cell_names(cells, size)}" for target, op, cells in cages],
        "diagonals": ["yes"] * markings.diagonals,
        "signs": signs + [cell_names(sign, size, "<") for sign in markings.inequalities],
        "walls": [cell_names(wall, size, "|") for wall in markings.walls],
        "distinct": ["yes"] * markings.distinct,
        "goal": [markings.goal] if markings.goal else [],
    }


def marking_lines(
    size: int,
    symbols: int,
    markings: Markings,
    notes: Mapping[int, frozenset[int]],
    crossed: Iterable[int],
    drawn: Iterable[int],
) -> list[str]:
    """The header lines for everything but the puzzle's name and its boxes."""
    values = {
        "symbols": [f"0-{symbols - 1:X}"] * markings.from_zero,
        **marking_words(size, markings),
        "pencil": [
            f"{short_name(cell, size)}={','.join(written(n, markings) for n in sorted(own))}"
            for cell, own in notes.items()
        ],
        "crosses": [short_name(cell, size) for cell in sorted(crossed)],
        "drawn": [short_name(cell, size) for cell in drawn],
    }
    return [
        f"# {key}: {line}"
        for key, words in values.items()
        if words
        for line in textwrap.wrap(
            " ".join(words),
            LINE_WIDTH - len(f"# {key}: "),
            break_long_words=False,
            break_on_hyphens=False,
        )
    ]
