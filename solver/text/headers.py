"""The `# key: value` lines that carry all that a board shows besides its symbols."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import Cage, Markings, Sign, short_name
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.scanning import header_of
from gridglance.solver.text.spelling import usual_spelling

LINE_WIDTH = 100
"""Characters, after which a printed header goes on under the same key."""

_CELL = r"r([0-9]{1,2})c([0-9]{1,2})"
_CELLS = rf"{_CELL}(?:,{_CELL})*"
_FORMS = {
    "box": (r"[0-9]{1,2}[x\u00d7*][0-9]{1,2}", "a box's rows and columns", "2x3"),
    "regions": (r"\S+", "one word a row and one letter a cell", "AABB ACCB"),
    "cages": (rf"[0-9]{{1,3}}={_CELLS}", "each cage's sum and cells", "7=r1c1,r1c2"),
    "diagonals": (r"yes|no|true|false", "yes or no", "yes"),
    "signs": (rf"{_CELL}[=x\u00d7]{_CELL}", "two cells and their sign", "r1c2=r1c3 r1c6xr2c6"),
    "pencil": (rf"{_CELL}=[^\s,=]+(,[^\s,=]+)*", "each cell and its notes", "r1c2=3,6,8"),
    "crosses": (_CELLS, "the crossed cells", "r1c2 r3c4"),
    "symbols": (r"0-f", "the symbols' range", "0-F"),
}
"""Key -> the form of each word of its value, what it should give, and an example."""
_SPACED_SIGN = re.compile(r"(?<=[0-9])\s*([=x\u00d7*])\s*|(,)\s*", re.IGNORECASE)
_COMMA_BETWEEN_WORDS = re.compile(rf";|,(?=\w+=|{_CELL}[x\u00d7]|$)", re.IGNORECASE)


class Header(NamedTuple):
    number: int
    key: str
    words: list[str]

    def fault(self, clause: str) -> GridglanceError:
        return GridglanceError(f"Line {self.number} {clause}.")

    def cells(self, word: str, size: int) -> list[int]:
        places = [(int(row), int(column)) for row, column in re.findall(_CELL, word.lower())]
        for row, column in places:
            if not (1 <= row <= size and 1 <= column <= size):
                raise self.fault(f"names r{row}c{column}, which is not on the {size}x{size} board")
        return [(row - 1) * size + column - 1 for row, column in places]


def find_headers(lines: Iterable[tuple[int, str]]) -> Iterator[Header]:
    for number, line in lines:
        key, value = header_of(line) or ("", "")
        if key not in _FORMS:
            continue
        if key != "regions":
            value = _COMMA_BETWEEN_WORDS.sub(" ", _SPACED_SIGN.sub(r"\1\2", value))
        form, meaning, example = _FORMS[key]
        header = Header(number, key, value.split())
        is_well_formed = all(re.fullmatch(form, word, re.IGNORECASE) for word in header.words)
        if is_well_formed and (key != "box" or len(header.words) == 1):
            yield header
        elif key != "symbols":
            raise header.fault(f"should give {meaning}, as in '# {key}: {example}'")


def box_of(header: Header) -> tuple[int, int]:
    high, wide = map(int, re.findall("[0-9]+", header.words[0]))
    return high, wide


def size_shown(headers: Sequence[Header]) -> int | None:
    """The size of a board that regions or cages describe, for one typed with no rows."""
    rows = _words(headers, "regions")
    caged = " ".join(word for _, word in _words(headers, "cages")).lower()
    numbers = [int(number) for place in re.findall(_CELL, caged) for number in place]
    return len(rows) or max(numbers, default=None)


def markings_of(headers: Sequence[Header], size: int, box: tuple[int, int] | None) -> Markings:
    regions = _words(headers, "regions")
    for header, row in regions if len(regions) > 1 else ():
        if len(row) != size:
            raise header.fault(f"has {row!r} for a row of regions, but a row has {size} cells")
    return Markings(
        regions=tuple(ord(letter) for _, row in regions for letter in row),
        cages=tuple(
            Cage(int(word.partition("=")[0]), tuple(header.cells(word, size)))
            for header, word in _words(headers, "cages")
        ),
        diagonals=any(word.lower() in ("yes", "true") for _, word in _words(headers, "diagonals")),
        signs=tuple(
            Sign(first, second, "=" in word)
            for header, word in _words(headers, "signs")
            for first, second in [header.cells(word, size)]
        ),
        box=box,
        from_zero=bool(_words(headers, "symbols")),
    )


def notes_of(headers: Sequence[Header], rules: Rules) -> dict[int, frozenset[int]]:
    spelling = usual_spelling(rules)
    notes: dict[int, frozenset[int]] = {}
    for header, word in _words(headers, "pencil"):
        place, _, values = word.upper().partition("=")
        # Where no symbol takes two digits, the commas may be left out.
        marks = values.split(",") if "," in values or values in spelling else list(values)
        for mark in marks:
            if not spelling.get(mark):
                raise header.fault(f"has the note {mark!r}, which is no symbol of this board")
        (cell,) = header.cells(place, rules.size)
        notes[cell] = notes.get(cell, frozenset()).union(spelling[mark] for mark in marks)
    return notes


def crosses_of(headers: Sequence[Header], size: int) -> frozenset[int]:
    crosses = _words(headers, "crosses")
    return frozenset(cell for header, word in crosses for cell in header.cells(word, size))


def _words(headers: Sequence[Header], key: str) -> list[tuple[Header, str]]:
    return [(header, word) for header in headers if header.key == key for word in header.words]


def box_line(box: tuple[int, int]) -> str:
    return f"# box: {box[0]}x{box[1]}"


def written(symbol: int, markings: Markings) -> str:
    """A symbol as headers and labels write it."""
    return f"{symbol - 1:X}" if markings.from_zero else str(symbol)


def marking_lines(
    size: int, markings: Markings, notes: Mapping[int, frozenset[int]], crossed: Iterable[int]
) -> list[str]:
    """The header lines for everything but the puzzle's name and its boxes."""

    def names(cells: Iterable[int], between: str) -> str:
        return between.join(short_name(cell, size) for cell in cells)

    letters = "".join(ascii_uppercase[region - 1] for region in markings.regions)
    values = {
        "symbols": ["0-F"] * markings.from_zero,
        "regions": textwrap.wrap(letters, size) if letters else [],
        "cages": [f"{total}={names(cells, ',')}" for total, cells in markings.cages],
        "diagonals": ["yes"] * markings.diagonals,
        "signs": [names(sign[:2], "=" if sign.same else "x") for sign in markings.signs],
        "pencil": [
            f"{short_name(cell, size)}={','.join(written(n, markings) for n in sorted(own))}"
            for cell, own in notes.items()
        ],
        "crosses": [short_name(cell, size) for cell in sorted(crossed)],
    }
    return [
        f"# {key}: {line}"
        for key, words in values.items()
        if words
        for line in textwrap.wrap(
            " ".join(words), LINE_WIDTH - len(f"# {key}: "), break_long_words=False
        )
    ]
