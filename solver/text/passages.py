"""Finds which lines of a text are boards, among titles, rulers and a spreadsheet's padding."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.wording import listing
from gridglance.solver.text.choices import Choices
from gridglance.solver.text.foreign import foreign_marks
from gridglance.solver.text.scanning import comment_of, is_ruler, marks_of
from gridglance.solver.text.spelling import (
    EMPTY_MARKS,
    OTHER_BLANKS,
    bare,
    is_known,
    usual_spelling,
)

TITLE_SHARE = 0.25
"""Share of a line's marks that are no cells, above which it is a title and not a faulty row."""
LONGEST_LINE = 4096
"""Characters. A whole 16x16 board, quoted and spaced, takes under half of this."""
MARGIN_WIDTH = 10
"""Fields of a 9x9 sheet with a margin, which is far more common than a 10x10 board."""
MOST_TITLES = 2000
"""Lines of prose on end, after which the text is a log or a book, and not worth reading on."""

_STROKES = re.compile(r"[\s|,;]*([-*])(?:[\s|,;]*\1){2,}[\s|,;]*")
_NEVER_A_ROW = re.compile(
    r"""(19|20)\d\d([-/.])[01]\d\2[0-3]\d | [0-3]\d([-/.])[0-3]\d\3(19|20)\d\d  # a date
    | (\d+)\ ?[xX]\ ?\5                                                      # a size
    """,
    re.VERBOSE,
)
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


def find_boards(
    lines: Iterable[tuple[int, str]], choices: Choices, boxed_sizes: set[int]
) -> Iterator[list[Line]]:
    """The rows of each board in some numbered lines. `# box:` lines speak of `boxed_sizes`."""
    passages = (_without_padding(passage, choices) for passage in _passages(lines, choices))
    for passage, following in pairwise(chain(passages, [[]])):
        if _has_numbered_margins(passage, choices):
            raise GridglanceError(
                f"Line {passage[0].number} numbers the columns: remove the row and column "
                "numbers, which cannot be told from cells."
            )
        for width, same_width in groupby(passage, lambda line: len(line.marks)):
            run = list(same_width)
            if _holds_whole_boards(run, choices, boxed_sizes):
                yield from ([line] for line in run)
                continue
            if width in choices.by_size:
                yield from (run[end - width : end] for end in range(width, len(run) + 1, width))
                if len(run) % width == 0:
                    continue
            if _is_interrupted(run, following):
                raise GridglanceError(
                    f"Line {run[-1].number + 1} lies inside a board, but is no row of {width}."
                )
            raise GridglanceError(_shape_fault(run, passage, choices))


def _passages(lines: Iterable[tuple[int, str]], choices: Choices) -> Iterator[list[Line]]:
    """Runs of rows that no title breaks. Comments, rulers and blank lines break none."""
    passage: list[Line] = []
    strokes: list[Line] = []
    titles = 0
    for number, text in lines:
        if len(text) > LONGEST_LINE:
            raise GridglanceError(f"Line {number} is too long to be a row or a board.")
        if comment_of(text) is not None:
            continue
        if _STROKES.fullmatch(text):
            strokes.append(Line(number, re.findall("[-*]", text)))
        elif marks := foreign_marks(text, number, choices):
            passage.append(Line(number, marks))
        elif is_ruler(text) or not (marks := marks_of(text, choices)):
            continue
        elif not _is_title(text, marks, choices):
            passage.append(Line(number, marks))
        else:
            titles = 1 if passage else titles + 1
            if titles > MOST_TITLES:
                raise GridglanceError(f"Line {number} ends {MOST_TITLES} lines with no board.")
            yield _with_empty_rows(passage, strokes)
            passage, strokes = [], []
    yield _with_empty_rows(passage, strokes)


def _with_empty_rows(passage: list[Line], strokes: list[Line]) -> list[Line]:
    """Lines of only dashes or stars are rows where those mean empty and a board lacks them."""
    rows = list(passage)
    for blank, width in {(line.marks[0], len(line.marks)) for line in strokes}:
        alike = [line for line in passage if len(line.marks) == width]
        if len(alike) % width and any(blank in line.marks for line in alike):
            rows += [line for line in strokes if line.marks == [blank] * width]
    return sorted(rows)


def _is_title(text: str, marks: list[str], choices: Choices) -> bool:
    filled = [mark.removeprefix("+") for mark in marks if mark]
    heading = text.strip(' \t,;".')
    if not filled or _NEVER_A_ROW.fullmatch(heading):
        return bool(filled)
    size = choices.size_by_cell_count.get(len(marks))
    for rules in (*choices.by_size.get(len(marks), ()), *choices.by_size.get(size or 0, ())):
        # One unknown mark throughout is a row with another sign for empty.
        if sum(not is_known(mark, rules) for mark in set(filled)) < 2:
            return False
    if len(marks) < choices.shortest_row - 1 or _HEADING.fullmatch(heading):
        return True
    prose = "".join(word for word in _WORD.findall(text) if not _could_be_cells(word, choices))
    signs = [mark for mark in filled if mark not in prose and not _could_be_cells(mark, choices)]
    return len(prose) + len(signs) > TITLE_SHARE * len(filled)


def _could_be_cells(word: str, choices: Choices) -> bool:
    # Many letters are symbols of some puzzle, but no board is typed with capitals like "Face".
    if len(word) > 1 and word.istitle():
        return False
    if word.isdigit():
        return True
    upper = word.upper()
    return any(upper in known or known.keys() >= {*upper} for known in choices.spellings)


def _without_padding(passage: list[Line], choices: Choices) -> list[Line]:
    """Drops the empty fields and rows that a spreadsheet leaves around and between boards."""
    sizes, counts = choices.by_size, choices.size_by_cell_count
    filled = [line for line in passage if any(line.marks)]
    width = len((filled or passage or [Line(0, [])])[0].marks)
    if width in counts and width not in sizes:
        return filled
    passage = [line for line in passage if any(line.marks) or len(line.marks) == width]
    if any(len(line.marks) != width for line in passage):
        return passage
    is_whole = width in sizes and len(passage) % width == 0
    marks = {mark for line in filled for mark in line.marks}
    if is_whole and not (width == MARGIN_WIDTH and marks and str(width) not in marks):
        return passage
    if not filled:
        return []
    # Only symbols that reach all four edges of a board show where it lies in the padding.
    used = [column for column in range(width) if any(line.marks[column] for line in filled)]
    span = used[-1] - used[0] + 1
    inner = passage[passage.index(filled[0]) : passage.index(filled[-1]) + 1]
    if is_whole and not (span == len(inner) and span in sizes):
        return passage
    for rows in inner, filled:
        if span == len(rows) or (span in counts and rows is filled):
            return [Line(line.number, line.marks[used[0] : used[-1] + 1]) for line in rows]
        if width == len(rows):
            return rows
    if width in sizes and span == width and passage[0] is inner[0] and len(inner) < width:
        return passage[:width]
    ends_in_a_separator = width - 1 == len(passage) and used[0] == 0 and used[-1] < width - 1
    if ends_in_a_separator:
        return [Line(line.number, line.marks[:-1]) for line in passage]
    return passage


def _has_numbered_margins(passage: list[Line], choices: Choices) -> bool:
    """A line of 1, 2, 3... above that many rows, each of which may start with its own number."""
    if len(passage) - 1 not in choices.by_size:
        return False
    heading, *rows = passage
    numbers = [str(number) for number in range(1, len(passage))]
    if [mark for mark in heading.marks if mark not in EMPTY_MARKS] != numbers:
        return False
    are_numbered = [row.marks[0] for row in rows] == numbers
    return are_numbered or all(len(row.marks) == len(rows) for row in rows)


def _holds_whole_boards(run: list[Line], choices: Choices, boxed_sizes: set[int]) -> bool:
    width = len(run[0].marks)
    if width not in choices.size_by_cell_count or width not in choices.by_size:
        return width in choices.size_by_cell_count
    # Sixteen cells are a whole 4x4 board or one row of a 16x16.
    small = choices.by_size[choices.size_by_cell_count[width]][0]
    blanks = EMPTY_MARKS | OTHER_BLANKS
    rows = [[bare(mark) for mark in line.marks if bare(mark) not in blanks] for line in run]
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


def _shape_fault(run: list[Line], passage: list[Line], choices: Choices) -> str:
    first, last, width = run[0].number, run[-1].number, len(run[0].marks)
    sizes, counts = choices.by_size, choices.size_by_cell_count
    widths = Counter(len(line.marks) for line in passage)
    usual = max(widths, key=lambda w: (widths[w], w in sizes or w in counts))
    if usual in sizes or usual in counts:
        for number, marks in passage:
            if number >= first and len(marks) != usual:
                return f"Line {number} has {len(marks)} cells, but the others have {usual}."
    if width in sizes:
        many = f"Lines {first} to {last} are {len(run)} rows"
        span = many if len(run) > 1 else f"Line {first} is one row"
        return f"{span} of {width} cells, but such a board has {width} rows."
    row, board = (listing(map(str, sorted(known)), "or") for known in (sizes, counts))
    return f"Line {first} has {width} cells, but a row has {row}, and a whole board {board}."
