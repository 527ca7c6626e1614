"""The game IDs of Simon Tatham's Solo, Keen, Unequal, Unruly and Fifteen.

An ID is `parameters:description`, and does not name its game, but no two of these read alike.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from gridglance.solver.families import FAMILIES
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.family import Family
from gridglance.solver.model.markings import Cage, Inequality, Markings, MathCage

LONGEST_SIDE = 16
MOST_IN_A_TITLE = 6
"""Numbers and capitals."""

_GAME_ID = re.compile(
    r"""\s*(?P<link>\S*sgtatham/puzzles/\S*?\.html\#)?
    (?P<parameters>[0-9]{1,2}(?:x[0-9]{1,2})?[a-z0-9]{0,6})
    (?::(?P<description>[\w,/.]{8,4000})|\#[0-9]{6,})\s*""",
    re.VERBOSE | re.ASCII,
)
_KEEN_OPERATORS = {"a": "+", "s": "-", "m": "*", "d": "/"}


class Game(NamedTuple):
    family: Family
    size: int
    cells: list[int]
    markings: Markings


def game_in(line: str, number: int) -> Game | None:
    """None for a line that is no game ID, such as a title."""
    found = _GAME_ID.fullmatch(unquote(line))
    if found is None:
        return None
    if not found["description"]:
        raise GridglanceError(
            f"Line {number} is a random seed of Tatham's puzzles: copy the game ID, which has a "
            "colon, from Game > Specific."
        )
    for read in _solo, _keen, _unequal, _unruly, _fifteen:
        with suppress(ValueError):
            return read(found["parameters"], found["description"])
    # "9x9:very_hard" is a title.
    if found["link"] or len(re.findall("[0-9]+|[A-Z]", found["description"])) > MOST_IN_A_TITLE:
        raise GridglanceError(
            f"Line {number} is no whole game ID of Tatham's Solo, Keen, Unequal, Unruly or "
            "Fifteen with a square board and the usual rules."
        )
    return None


def _solo(parameters: str, description: str) -> Game:
    high, wide, flags = _parts(r"(\d+)(?:x(\d+))?([xjk]*)(?:[rma]\d?|d\w)*", parameters)
    size = _side(int(high) * int(wide or (1 if "j" in flags else high)))
    givens, *rest = description.split(",")
    regions = _areas(rest.pop(0), size) if "j" in flags and rest else []
    cages = []
    if "k" in flags:
        outlines, sums = rest
        totals = _numbers(sums, size)
        cages = [Cage(sum(totals[c] for c in area), area) for area in _areas(outlines, size)]
    _require(bool(regions) == ("j" in flags) and (cages or not rest))
    numbers = {cell: number for number, area in enumerate(regions) for cell in area}
    markings = Markings(
        regions=tuple(numbers[cell] for cell in sorted(numbers)),
        cages=tuple(cages),
        diagonals="x" in flags,
        box=None if regions else (int(high), size // int(high)),
    )
    return Game(_family_with("box"), size, _numbers(givens, size), markings)


def _keen(parameters: str, description: str) -> Game:
    size = _side(int(_parts(r"(\d+)(?:d\w)?m?", parameters)[0]))
    outlines, clues = _parts(r"(\w+),((?:[asmd]\d{1,15})+)", description)
    # A number after a letter repeats it.
    outlines = re.sub(r"(\D)(\d{1,3})", lambda run: run[1] * int(run[2]), outlines)
    pairs = zip(re.findall(r"(\D)(\d+)", clues), _areas(outlines, size), strict=True)
    cages = tuple(MathCage(int(target), _KEEN_OPERATORS[op], area) for (op, target), area in pairs)
    return Game(_family_with("math_cages"), size, [0] * size * size, Markings(math_cages=cages))


def _unequal(parameters: str, description: str) -> Game:
    size = _side(int(_parts(r"(\d+)(?:d\w)?", parameters)[0]))
    cells = [_parts(r"(\d{1,2})([URDL]*)", cell) for cell in description.rstrip(",").split(",")]
    _require(len(cells) == size * size)
    # Each letter points at a smaller neighbour.
    steps = {"U": -size, "R": 1, "D": size, "L": -1}
    signs = tuple(
        Inequality(cell + steps[way], cell) for cell, (_, ways) in enumerate(cells) for way in ways
    )
    _require(all(0 <= sign.smaller < len(cells) for sign in signs))
    givens = [int(given) for given, _ in cells]
    return Game(_family_with("inequalities"), size, givens, Markings(inequalities=signs))


def _unruly(parameters: str, description: str) -> Game:
    side, distinct = _parts(r"(\d+)x\1(u?)(?:d\w)?", parameters)
    size, cells = _side(int(side)), list[int]()
    # A letter skips some cells and fills the next, in a colour that its case gives. Z only skips.
    for letter in _parts("([a-zA-Z]+)", description)[0]:
        cells += [0] * (ord(letter.lower()) - ord("a"))
        cells += [] if letter in "zZ" else [2 if letter.isupper() else 1]
    _require(len(cells) == size * size + 1)
    return Game(_family_with("distinct"), size, cells[:-1], Markings(distinct=bool(distinct)))


def _fifteen(parameters: str, description: str) -> Game:
    size = _side(int(_parts(r"(\d+)x\1", parameters)[0]))
    tiles = [int(tile) for tile in description.split(",")]
    _require(sorted(tiles) == list(range(size * size)))
    return Game(_family_with("goal"), size, tiles, Markings())


def _numbers(text: str, size: int) -> list[int]:
    """A letter is a run of empty cells, from a for one; `_` parts two numbers."""
    cells: list[int] = []
    for run, number in re.findall(r"([a-z])|(\d+)", _parts("([a-z0-9_]+)", text)[0]):
        cells += [0] * (ord(run) - ord("a") + 1) if run else [int(number)]
    _require(len(cells) == size * size)
    return cells


def _areas(text: str, size: int) -> list[tuple[int, ...]]:
    """The cages or regions that some outlines enclose, by their first cells.

    The edges run along each row and then down each column. A letter is that many open edges and a
    line, and `_` a line alone. One more line ends the text.
    """
    is_open: list[bool] = []
    for letter in _parts("([a-y_]+)", text)[0]:
        is_open += [True] * (0 if letter == "_" else ord(letter) - ord("a") + 1) + [False]
    areas: list[tuple[int, ...]] = [(cell,) for cell in range(size * size)]
    for (first, second), joins in zip(_edges(size), is_open[:-1], strict=True):
        if joins:
            joined = tuple(sorted({*areas[first], *areas[second]}))
            for cell in joined:
                areas[cell] = joined
    return sorted(set(areas))


def _edges(size: int) -> Iterator[tuple[int, int]]:
    places = [(line, step) for line in range(size) for step in range(size - 1)]
    yield from ((row * size + step, row * size + step + 1) for row, step in places)
    yield from ((step * size + column, (step + 1) * size + column) for column, step in places)


def _family_with(kind: str) -> Family:
    return next(family for family in FAMILIES if kind in family.takes)


def _side(cells: int) -> int:
    _require(1 < cells <= LONGEST_SIDE)
    return cells


def _parts(pattern: str, text: str) -> tuple[str, ...]:
    if found := re.fullmatch(pattern, text):
        return found.groups("")
    raise ValueError


def _require(holds: object) -> None:
    if not holds:
        raise ValueError
