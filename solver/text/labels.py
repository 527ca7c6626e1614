"""Label files: what an image truly shows, for checking recognition."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from gridglance.solver.families import family_named
from gridglance.solver.model.board import NO_NOTES, Board, Notes
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import UNMARKED, Markings
from gridglance.solver.text.decoding import plain_lines
from gridglance.solver.text.header_lines import Header
from gridglance.solver.text.header_printing import box_line, cell_names, marking_lines, written
from gridglance.solver.text.headers import cells_of
from gridglance.solver.text.parsing import parse_board
from gridglance.solver.text.scanning import comment_of, header_of
from gridglance.solver.text.spelling import EMPTY_MARKS

# The second line of a label in Wicht's dataset, such as "640x480:24 JPG".
_WICHT_IMAGE_LINE = re.compile(r"\s*\d{3,}\s*x\s*\d{3,}")
_PICTURE_MARK = re.compile(r"\+?[1-9][0-9]?")


@dataclass(frozen=True)
class Label:
    """The truth about one image."""

    puzzle: str
    """A family's name, "pictures" (the numbers only tell pictures apart) or "none"."""
    rows: tuple[tuple[int, ...], ...] = ()
    entered: frozenset[int] = frozenset()
    box: tuple[int, int] | None = None
    entries_unsure: bool = False
    """The label does not tell givens from the player's entries."""
    tags: tuple[str, ...] = ()
    markings: Markings = UNMARKED
    """All but the boxes."""
    notes: Mapping[int, frozenset[int]] = NO_NOTES
    crossed: frozenset[int] = frozenset()
    solution: str = ""
    """The text of its `# solution:` line: one word a row, or "none"."""
    foreign_rule: str = ""
    """The text of its `# rules:` line: the extra rule of a board that must be refused."""
    drawn: tuple[int, ...] = ()
    path: tuple[int, ...] = ()
    """The answer, for a puzzle whose answer is a path: its cells in order."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "box", self.box or self.markings.box)
        object.__setattr__(self, "markings", replace(self.markings, box=None))
        object.__setattr__(self, "notes", Notes(self.notes))

    @classmethod
    def of(cls, board: Board, tags: tuple[str, ...] = ()) -> Label:
        rules = board.rules
        marks = rules.markings, board.notes, board.crossed
        label = cls(rules.name, board.rows, board.entered, rules.box, False, tags, *marks)
        return replace(label, drawn=board.drawn)

    @property
    def cells(self) -> tuple[int, ...]:
        return tuple(symbol for row in self.rows for symbol in row)

    @property
    def board(self) -> Board | None:
        """None for "pictures" and "none", which have no rules."""
        if self.puzzle in ("pictures", "none"):
            return None
        markings = replace(self.markings, box=self.box)
        rules = family_named(self.puzzle).rules(len(self.rows), markings)
        return Board(rules, self.cells, self.entered, self.notes, self.crossed, self.drawn)


def parse_label(source: str | bytes) -> Label:
    """Read a label in the text format, or a `.dat` label of Wicht's Sudoku dataset."""
    lines = plain_lines(source)
    found = [header for line in lines if (header := header_of(line))]
    headers = dict(found)
    puzzle = headers.get("puzzle", "").lower()
    tags = tuple(headers.get("tags", "").split())
    unsure = headers.get("entries", "").lower() == "unsure"
    if puzzle == "none":
        label = Label(puzzle, tags=tags)
    elif puzzle == "pictures":
        label = Label(puzzle, *_picture_rows(lines), entries_unsure=unsure, tags=tags)
    else:
        if len(lines) > 1 and _WICHT_IMAGE_LINE.match(lines[1]):
            lines[:2], unsure = ["", ""], True
        board = parse_board("\n".join(lines), puzzle or None)
        steps = Header(0, "path", [value for key, value in found if key == "path"], "The path")
        path = cells_of([steps], "path", board.rules.size)
        label = replace(Label.of(board, tags), entries_unsure=unsure, path=path)
    solution = " ".join(value for key, value in found if key == "solution")
    return replace(label, solution=solution, foreign_rule=headers.get("rules", ""))


def format_label(label: Label) -> str:
    """The whole text of a label file."""
    lines = [f"# puzzle: {label.puzzle}"]
    if label.box:
        lines.append(box_line(label.box))
    if label.foreign_rule:
        lines.append(f"# rules: {label.foreign_rule}")
    if label.tags:
        lines.append(f"# tags: {' '.join(label.tags)}")
    if label.entries_unsure:
        lines.append("# entries: unsure")
    size, board = len(label.rows), label.markings.from_zero and label.board
    played = label.notes, label.crossed, label.drawn
    lines += marking_lines(size, board.rules.symbols if board else 0, label.markings, *played)
    if label.path:
        lines.append(f"# path: {cell_names(label.path, size)}")
    if label.solution:
        lines.append(f"# solution: {label.solution}")
    for number, row in enumerate(label.rows):
        marks = (written(symbol, label.markings) if symbol else "." for symbol in row)
        cells = enumerate(marks, number * len(row))
        lines.append(" ".join("+" * (cell in label.entered) + mark for cell, mark in cells))
    return "\n".join(lines) + "\n"


def _picture_rows(lines: list[str]) -> tuple[tuple[tuple[int, ...], ...], frozenset[int]]:
    rows: list[list[str]] = []
    for number, line in enumerate(lines, 1):
        marks = line.split()
        if not marks or comment_of(line) is not None:
            continue
        if len(marks) == 1:
            marks = re.findall(r"\+?.", marks[0])
        for mark in marks:
            if mark not in EMPTY_MARKS and not _PICTURE_MARK.fullmatch(mark):
                raise GridglanceError(
                    f"Line {number} has {mark!r}, which is not a picture's number."
                )
        if rows and len(marks) != len(rows[0]):
            raise GridglanceError(
                f"Line {number} has {len(marks)} cells, but the first row has {len(rows[0])}."
            )
        rows.append(marks)
    if not rows:
        raise GridglanceError("The label says '# puzzle: pictures', but has no rows.")
    all_marks = (mark for row in rows for mark in row)
    return (
        tuple(tuple(0 if mark in EMPTY_MARKS else int(mark) for mark in row) for row in rows),
        frozenset(cell for cell, mark in enumerate(all_marks) if mark.startswith("+")),
    )
