"""Ratings for a terminal, a spreadsheet or a page."""

from __future__ import annotations

import csv
from collections.abc import Mapping, Sequence
from html import escape
from io import StringIO
from typing import Any, NamedTuple

from gridglance.coach.document import document


class Row(NamedTuple):
    """One board. Where it has no rating, its `grade` is its status and `hardest` is empty."""

    score: str
    grade: str
    hardest: str
    steps: str
    input: str
    techniques: str

    @classmethod
    def of(cls, name: str, record: Mapping[str, Any]) -> Row:
        if not (rating := record["rating"]):
            return cls("", record["status"].replace("_", " "), "", "", name, "")
        counts = rating["techniques"]
        used = ", ".join(f"{technique} {count}" for technique, count in counts.items())
        score, steps = f"{rating['score']:.1f}", str(sum(counts.values()))
        return cls(score, rating["grade"], rating["hardest"] or "", steps, name, used)


SORTS = ("score", "hardest", "steps", "input")


def sorted_rows(rows: Sequence[Row], column: str) -> list[Row]:
    """Boards that have no rating come last."""

    def key(row: Row) -> tuple[bool, float | str, float]:
        value = getattr(row, column)
        is_number = column in ("score", "steps")
        return not row.score, float(value or 0) if is_number else value, float(row.score or 0)

    return sorted(rows, key=key)


def counts_text(counts: Mapping[str, int]) -> str:
    return "\n".join(f"{count:4}  {technique}" for technique, count in counts.items())


def table_text(rows: Sequence[Row]) -> str:
    """The score comes first, for `sort -n`."""
    table = [Row(*Row._fields), *rows]
    grade, hardest = (max(len(row[column]) for row in table) for column in (1, 2))
    return "\n".join(
        f"{row.score or '-':>5}  {row.grade:{grade}}  {row.hardest:{hardest}}  "
        f"{row.steps:>5}  {row.input}"
        for row in table
    )


def table_csv(rows: Sequence[Row]) -> str:
    def as_text(name: str) -> str:
        # A spreadsheet would run a file's name that starts like a formula.
        return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name

    text = StringIO()
    csv.writer(text).writerows([Row._fields, *(r._replace(input=as_text(r.input)) for r in rows)])
    return text.getvalue()


def table_page(rows: Sequence[Row]) -> str:
    def cells(row: Row) -> str:
        # Grades sort as their scores do.
        key = f' data-key="{row.score}"'
        return "".join(f"<td{key * (n == 1)}>{escape(text)}</td>" for n, text in enumerate(row))

    headings = "".join(f"<th><button>{name.capitalize()}</button></th>" for name in Row._fields)
    lines = "\n".join(f"<tr>{cells(row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{headings}</tr></thead><tbody>\n{lines}</tbody></table>"
    body = f'<p>Press a heading to sort by it.</p>\n<div class="scrolls">{table}</div>'
    return document("How hard the puzzles are", body, "sorting.js")
