"""Label files: what an image truly shows, for checking recognition."""

from __future__ import annotations

import re
from dataclasses import dataclass

from gridglance.solver.families import PUZZLES
from gridglance.solver.families.sudoku import sudoku_rules
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.text.decoding import plain_lines
from gridglance.solver.text.parsing import parse_board
from gridglance.solver.text.printing import box_line
from gridglance.solver.text.scanning import comment_of, header_of
from gridglance.solver.text.spelling import EMPTY_MARKS

# The second line of a label in Wicht's dataset, such as "640x480:24 JPG".
_WICHT_IMAGE_LINE = re.compile(r"\s*\d{3,}\s*x\s*\d{3,}")
_PICTURE_MARK = re.compile(r"\+?[1-9][0-9]?")


@dataclass(frozen=True)
class Label:
    """The truth about one image."""

    puzzle: str
    """One of "sudoku", "fruit", "pictures" (the numbers only tell pictures apart) or "none"."""
    rows: tuple[tuple[int, ...], ...] = ()
    entered: frozenset[int] = frozenset()
    box: tuple[int, int] | None = None
    entries_unsure: bool = False
    """The label does not tell givens from the player's entries."""
    tags: tuple[str, ...] = ()

    @classmethod
    def of(cls, board: Board, tags: tuple[str, ...] = ()) -> Label:
        return cls(board.rules.name, board.rows, board.entered, board.rules.box, tags=tags)

    @property
    def cells(self) -> tuple[int, ...]:
        return tuple(symbol for row in self.rows for symbol in row)

    @property
    def board(self) -> Board | None:
        """None for "pictures" and "none", which have no rules."""
        if self.puzzle in ("pictures", "none"):
            return None
        size = len(self.rows)
        return Board(
            sudoku_rules(size, self.box) if self.box else PUZZLES[size], self.cells, self.entered
        )


def parse_label(source: str | bytes) -> Label:
    """Read a label in the text format, or a `.dat` label of Wicht's Sudoku dataset."""
    lines = plain_lines(source)
    headers = dict(filter(None, map(header_of, lines)))
    puzzle = headers.get("puzzle", "").lower()
    tags = tuple(headers.get("tags", "").split())
    unsure = headers.get("entries", "").lower() == "unsure"
    if puzzle == "none":
        return Label(puzzle, tags=tags)
    if puzzle == "pictures":
        rows, entered = _picture_rows(lines)
        return Label(puzzle, rows, entered, entries_unsure=unsure, tags=tags)
    if len(lines) > 1 and _WICHT_IMAGE_LINE.match(lines[1]):
        lines[:2], unsure = ["", ""], True
    board = parse_board("\n".join(lines))
    rules = board.rules
    if puzzle not in ("", rules.name):
        raise GridglanceError(
            f"The label says '# puzzle: {puzzle}', "
            f"but its {rules.size} rows make a {rules.name} board."
        )
    return Label(rules.name, board.rows, board.entered, rules.box, unsure, tags)


def format_label(label: Label) -> str:
    """The whole text of a label file."""
    lines = [f"# puzzle: {label.puzzle}"]
    if label.box:
        lines.append(box_line(label.box))
    if label.tags:
        lines.append(f"# tags: {' '.join(label.tags)}")
    if label.entries_unsure:
        lines.append("# entries: unsure")
    for number, row in enumerate(label.rows):
        cells = enumerate(row, number * len(row))
        lines.append(
            " ".join("+" * (cell in label.entered) + str(symbol or ".") for cell, symbol in cells)
        )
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
