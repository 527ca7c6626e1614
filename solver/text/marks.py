"""Header lines as corrections, each laid over what a board has in its place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gridglance.solver.families import family_named, family_of
from gridglance.solver.model.board import NO_NOTES
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import UNMARKED, Markings
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import listing
from gridglance.solver.text.decoding import plain_lines
from gridglance.solver.text.header_lines import CELL, FORMS, NAMING, Header, header_in
from gridglance.solver.text.headers import box_of, cells_of, markings_of, notes_of, words_of

_REMOVAL = re.compile(r"[#\s]*no\s+(cages|signs|walls|pencil|crosses|drawn)\s*:?(.*)", re.I)
_MOVE = re.compile(f"{CELL}={CELL}", re.IGNORECASE)
_WHOLE = {"box": "box", "diagonals": "diagonals", "distinct": "distinct", "goal": "goal"}
_WHOLE |= {"symbols": "from_zero"}
"""Key -> the field of Markings that its line sets outright."""


class Marks(NamedTuple):
    """All that a board shows besides its symbols."""

    markings: Markings = UNMARKED
    notes: Mapping[int, frozenset[int]] = NO_NOTES
    crossed: frozenset[int] = frozenset()
    drawn: tuple[int, ...] = ()
    named: frozenset[int] = frozenset()
    """The cells whose markings the lines have spoken of."""


def with_marks(marks: Marks, lines: Sequence[str], size: int, rules: Rules | None) -> Marks:
    """Lay the lines over `marks`, in order. The result need not make valid rules.

    `no signs: r1c1,r1c2` takes away what lies on those cells, or with no cells, all of that kind.
    `regions: r1c3=r1c4` moves the first cell into the second's region. `rules` give the symbols
    and the kinds of marking, and are None for a grid that is not yet a puzzle.
    """
    headers = _headers(lines)
    # Rows of regions may go on over several lines, and so may a path.
    rows = [h for h in headers if h.key == "regions" and not all(map(_MOVE.fullmatch, h.words))]
    if rows:
        regions = markings_of(rows, size, None, ()).regions
        marks = _with(marks, range(size * size), regions=regions)
    for header in headers:
        if header.key.startswith("no "):
            marks = _without(marks, header, size)
        elif header.key == "drawn":
            marks = marks._replace(drawn=cells_of(headers, "drawn", size))
        elif header not in rows:
            marks = _with_line(marks, header, size, rules)
    return marks


def marked_puzzle(lines: Sequence[str]) -> str | None:
    """The family that a `puzzle:` line names. `with_marks` passes over such a line."""
    return next((word for _, word in reversed(words_of(_headers(lines), NAMING))), None)


def _headers(marks: Sequence[str]) -> list[Header]:
    lines = [line.strip() for mark in marks for line in plain_lines(mark) or [""]]
    return [_header(line, number) for number, line in enumerate(lines, 1)]


def _header(line: str, number: int) -> Header:
    name = f"The mark {line[:40] + '...' * (len(line) > 40)!r}"
    if removal := _REMOVAL.fullmatch(line):
        header = Header(number, f"no {removal[1].lower()}", removal[2].split(), name)
        if not all(re.search(CELL, word, re.IGNORECASE) for word in header.words):
            raise header.fault("should name cells, as in 'no signs: r1c1,r1c2'")
        return header
    if found := header_in(f"# {line.lstrip('# ')}", number, name):
        if not found.words:
            raise found.fault(f"gives no {found.key}")
        return found
    key, _, value = line.lstrip("# ").partition(":")
    if key.lower() == NAMING:
        family_named(value.strip())
    if form := FORMS.get(key.lower()):
        raise GridglanceError(f"{name} should give {form.meaning}, as in '{key}: {form.example}'.")
    raise GridglanceError(f"{name} should start with {listing(FORMS, 'or')}, and a colon.")


def _with_line(marks: Marks, header: Header, size: int, rules: Rules | None) -> Marks:
    old, key = marks.markings, header.key
    if key == NAMING:
        return marks
    if key == "pencil":
        if rules is None:
            raise header.fault("needs a puzzle to say what its notes mean")
        return marks._replace(notes={**marks.notes, **notes_of([header], rules)})
    if key == "crosses":
        return marks._replace(crossed=marks.crossed.union(cells_of([header], key, size)))
    if key == "regions":
        return _with_moved_cells(marks, header, size)
    takes = family_of(rules).takes if rules else old.kinds
    new = markings_of([header], size, box_of(header) if key == "box" else None, takes)
    if key in _WHOLE:
        return _with(marks, (), **{_WHOLE[key]: getattr(new, _WHOLE[key])})
    marks = _without(marks, header, size)
    added = {kind: getattr(marks.markings, kind) + getattr(new, kind) for kind in new.kinds}
    return _with(marks, (), **added)


def _without(marks: Marks, header: Header, size: int) -> Marks:
    """Less whatever of the header's kind its words overlap."""
    key, old = header.key.removeprefix("no "), marks.markings
    places = [set(header.cells(word, size)) for word in header.words] or [set(range(size * size))]
    cells = set[int]().union(*places)

    def is_spared(first: int, second: int) -> bool:
        return not any({first, second} <= own or own in ({first}, {second}) for own in places)

    if key == "pencil":
        return marks._replace(notes={c: own for c, own in marks.notes.items() if c not in cells})
    if key == "crosses":
        return marks._replace(crossed=marks.crossed - cells)
    if key == "drawn":
        kept = next((n for n, cell in enumerate(marks.drawn) if cell in cells), None)
        return marks._replace(drawn=marks.drawn[:kept])
    if key == "walls":
        return _with(marks, cells, walls=tuple(wall for wall in old.walls if is_spared(*wall)))
    if key == "signs":
        signs = tuple(sign for sign in old.signs if is_spared(*sign[:2]))
        inequalities = tuple(sign for sign in old.inequalities if is_spared(*sign))
        return _with(marks, cells, signs=signs, inequalities=inequalities)
    cages = tuple(cage for cage in old.cages if cells.isdisjoint(cage.cells))
    math_cages = tuple(cage for cage in old.math_cages if cells.isdisjoint(cage.cells))
    return _with(marks, cells, cages=cages, math_cages=math_cages)


def _with_moved_cells(marks: Marks, header: Header, size: int) -> Marks:
    regions = list(marks.markings.regions)
    if not regions:
        raise header.fault("moves a cell to another region, but the board has none")
    moves = [header.cells(word, size) for word in header.words]
    for cell, beside in moves:
        regions[cell] = regions[beside]
    return _with(marks, [cell for cell, _ in moves], regions=tuple(regions))


def _with(marks: Marks, named: Iterable[int], **fields: Any) -> Marks:
    markings = replace(marks.markings, **fields)
    return marks._replace(markings=markings, named=marks.named.union(named))
