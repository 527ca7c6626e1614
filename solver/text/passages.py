"""Finds which lines of a text are boards, among titles, rulers and a spreadsheet's padding."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from gridglance.solver.families import PUZZLES
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.wording import listing
from gridglance.solver.text.scanning import comment_of, header_of, is_ruler, marks_of
from gridglance.solver.text.spelling import EMPTY_MARKS, bare, is_known, usual_spelling

TITLE_SHARE = 0.25
"""Share of a line's marks that are no cells, above which it is a title and not a faulty row."""
LONGEST_LINE = 4096
"""Characters. A whole 16x16 board, quoted and spaced, takes under half of this."""

SIZE_BY_CELL_COUNT = {size * size: size for size in PUZZLES}

_BOX = re.compile(r"([0-9]{1,2})\s*[x\u00d7*]\s*([0-9]{1,2})", re.IGNORECASE)
_HEADING = re.compile(
    r"""\d{4}([-/.])\ ?\d\d?\1\ ?\d\d? | \d\d?([-/.])\d\d?\2\d{4}  # a date
    | \d+\ ?[xX]\ ?\d+                                          # a size
    | ([a-zA-Z]\d+[,;\t]\ ?){3,}[a-zA-Z]\d+                     # column names
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]{2,}")


class Line(NamedTuple):
    number: int
    marks: list[str]


class BoxLine(NamedTuple):
    number: int
    shape: tuple[int, int]

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]


def find_box_lines(lines: list[str]) -> Iterator[BoxLine]:
    for number, line in enumerate(lines, 1):
        key, value = header_of(line) or ("", "")
        if key == "box":
            shape = _BOX.fullmatch(value)
            if not shape:
                raise GridglanceError(
                    f"Line {number} should give a box's rows and columns, as in '# box: 2x3'."
                )
            yield BoxLine(number, (int(shape[1]), int(shape[2])))


def find_boards(lines: list[str], boxed_sizes: set[int]) -> Iterator[list[Line]]:
    """The lines of each board. `boxed_sizes` are the sizes that `# box:` lines speak of."""
    passages = [_without_padding(passage) for passage in _passages(lines)]
    for passage, following in zip(passages, [*passages[1:], []], strict=True):
        if _has_numbered_margins(passage):
            raise GridglanceError(
                f"Line {passage[0].number} numbers the columns: remove the row and column "
                "numbers, which cannot be told from cells."
            )
        for width, same_width in groupby(passage, lambda line: len(line.marks)):
            run = list(same_width)
            if _holds_whole_boards(run, boxed_sizes):
                yield from ([line] for line in run)
            elif width in PUZZLES and len(run) % width == 0:
                yield from (run[start : start + width] for start in range(0, len(run), width))
            elif _is_interrupted(run, following):
                raise GridglanceError(
                    f"Line {run[-1].number + 1} lies inside a board, but is no row of {width}."
                )
            else:
                raise GridglanceError(_shape_fault(run, passage))


def _passages(lines: list[str]) -> Iterator[list[Line]]:
    """Runs of rows that no title breaks. Comments, rulers and blank lines break none."""
    passage: list[Line] = []
    for number, text in enumerate(lines, 1):
        if len(text) > LONGEST_LINE:
            raise GridglanceError(f"Line {number} is too long to be a row or a board.")
        marks = [] if comment_of(text) is not None or is_ruler(text) else marks_of(text)
        if marks and not _is_title(text, marks):
            passage.append(Line(number, marks))
        elif marks:
            yield passage
            passage = []
    yield passage


def _is_title(text: str, marks: list[str]) -> bool:
    filled = [mark.removeprefix("+") for mark in marks if mark]
    if not filled:
        return False
    for rules in PUZZLES.values():
        unknown = {mark for mark in filled if not is_known(mark, rules)}
        # One unknown mark throughout is a row with the wrong sign for empty, which we should name.
        if len(marks) in (rules.size, rules.cell_count) and len(unknown) < 2:
            return False
    if len(marks) < min(PUZZLES) - 1 or _HEADING.fullmatch(text.strip(' \t,;".')):
        return True
    prose = "".join(word for word in _WORD.findall(text) if not _could_be_cells(word))
    signs = [mark for mark in filled if mark not in prose and not _could_be_cells(mark)]
    return len(prose) + len(signs) > TITLE_SHARE * len(filled)


def _could_be_cells(word: str) -> bool:
    # Many letters are symbols of some puzzle, but no board is typed with capitals like "Face".
    if len(word) > 1 and word.istitle():
        return False
    spellings = map(usual_spelling, PUZZLES.values())
    return any(word.upper() in known or known.keys() >= {*word.upper()} for known in spellings)


def _without_padding(passage: list[Line]) -> list[Line]:
    """Drops the empty fields and rows that a spreadsheet leaves around and between boards."""
    filled = [line for line in passage if any(line.marks)]
    width = len((filled or passage or [Line(0, [])])[0].marks)
    if width in SIZE_BY_CELL_COUNT and width not in PUZZLES:
        return filled
    passage = [line for line in passage if any(line.marks) or len(line.marks) == width]
    if any(len(line.marks) != width for line in passage):
        return passage
    if width in PUZZLES and len(passage) % width == 0:
        return passage
    if not filled:
        return []
    # Only symbols that reach all four edges of a board show where it lies in the padding.
    used = [column for column in range(width) if any(line.marks[column] for line in filled)]
    span = used[-1] - used[0] + 1
    inner = passage[passage.index(filled[0]) : passage.index(filled[-1]) + 1]
    for rows in inner, filled:
        if span == len(rows) or (span in SIZE_BY_CELL_COUNT and rows is filled):
            return [Line(line.number, line.marks[used[0] : used[-1] + 1]) for line in rows]
        if width == len(rows):
            return rows
    ends_in_a_separator = width - 1 == len(passage) and used[0] == 0 and used[-1] < width - 1
    if ends_in_a_separator:
        return [Line(line.number, line.marks[:-1]) for line in passage]
    return passage


def _has_numbered_margins(passage: list[Line]) -> bool:
    """A line of 1, 2, 3... above that many rows, each of which may start with its own number."""
    if len(passage) - 1 not in PUZZLES:
        return False
    heading, *rows = passage
    numbers = [str(number) for number in range(1, len(passage))]
    if [mark for mark in heading.marks if mark not in EMPTY_MARKS] != numbers:
        return False
    are_numbered = [row.marks[0] for row in rows] == numbers
    return are_numbered or all(len(row.marks) == len(rows) for row in rows)


def _holds_whole_boards(run: list[Line], boxed_sizes: set[int]) -> bool:
    width = len(run[0].marks)
    if width not in SIZE_BY_CELL_COUNT or width not in PUZZLES:
        return width in SIZE_BY_CELL_COUNT
    # Sixteen cells are a whole 4x4 board or one row of a 16x16.
    small = PUZZLES[SIZE_BY_CELL_COUNT[width]]
    rows = [[bare(mark) for mark in line.marks if mark not in EMPTY_MARKS] for line in run]
    if not all(mark in usual_spelling(small) for row in rows for mark in row):
        return len(run) == 1
    if len(run) % width:
        return True
    return width not in boxed_sizes and sum(len(set(row)) < len(row) for row in rows) > 1


def _is_interrupted(run: list[Line], following: list[Line]) -> bool:
    """A row so garbled that it passed for a title, with the board's other rows on both sides."""
    width = len(run[0].marks)
    resumes = bool(following) and following[0].number == run[-1].number + 2
    return resumes and len(following[0].marks) == width and len(run) + len(following) < width


def _shape_fault(run: list[Line], passage: list[Line]) -> str:
    first, last, width = run[0].number, run[-1].number, len(run[0].marks)
    widths = Counter(len(line.marks) for line in passage)
    usual = max(widths, key=lambda w: (widths[w], w in PUZZLES or w in SIZE_BY_CELL_COUNT))
    if usual in PUZZLES or usual in SIZE_BY_CELL_COUNT:
        for number, marks in passage:
            if number >= first and len(marks) != usual:
                return f"Line {number} has {len(marks)} cells, but the others have {usual}."
    if width in PUZZLES:
        many = f"Lines {first} to {last} are {len(run)} rows"
        span = many if len(run) > 1 else f"Line {first} is one row"
        return f"{span} of {width} cells, but such a board has {width} rows."
    sizes, counts = (listing(map(str, sorted(n)), "or") for n in (PUZZLES, SIZE_BY_CELL_COUNT))
    return f"Line {first} has {width} cells, but a row has {sizes}, and a whole board {counts}."
