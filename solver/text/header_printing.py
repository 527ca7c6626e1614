"""Writes header lines."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping
from string import ascii_uppercase

from gridglance.solver.model.markings import Markings, MathCage, short_name

LINE_WIDTH = 100
"""Characters, after which a printed header goes on under the same key."""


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
