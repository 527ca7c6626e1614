"""Cuts one typed line into marks: the text of each cell, such as "5", "+12", "." or "사"."""

from __future__ import annotations

import re

from gridglance.solver.text.choices import Choices

_BARS = "|!¦│┃║"
_RULER = re.compile(rf"[-=+*.:'~,;\s{_BARS}\u2010-\u2015\u2500-\u257f]*")
_RULER_STROKE = re.compile(r"[-=~\u2010-\u2015─━═┄┅┈┉]")
_BAR = re.compile(f"[{_BARS}]")
_LIST_PUNCTUATION = re.compile(r"""[\]})]\s*[,;]?\s*$|[][{}()"']""")
_WIDE_MARK = re.compile(r"\+?([0-9]{1,2}|[^+0-9])")
_NARROW_MARK = re.compile(r"\+?[^+]|\+")
_DECIMAL = re.compile(r"[0-9]{1,2}(\.[0-9]+|(\.[0-9]+)?[eE]\+0*[01])")
_TRAILING_COMMENT = re.compile(r"\s#.*")
_ERROR_CELL = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_PLAIN = re.compile(r"[0-9.]+")


def comment_of(line: str) -> str | None:
    """The text of a comment line, less what a spreadsheet wraps it in; None for other lines."""
    text = line.strip(' \t,;"')
    return text[1:].strip() if text.startswith("#") and not _ERROR_CELL.match(text) else None


def header_of(line: str) -> tuple[str, str] | None:
    """The key and value of a line such as `# box: 2x3`."""
    key, colon, value = (comment_of(line) or "").partition(":")
    return (key.strip().lower(), value.strip()) if colon else None


def is_ruler(line: str) -> bool:
    is_code_fence = line.lstrip().startswith("```")
    return is_code_fence or bool(_RULER_STROKE.search(line) and _RULER.fullmatch(line))


def marks_of(line: str, choices: Choices) -> list[str]:
    """The cells of a line. An empty field between commas, semicolons or tabs gives ""."""
    if _PLAIN.fullmatch(line):
        return list(line)
    # In a line of fewer fields than a row has, they are not cells but the boxes of a row.
    fewest, names = choices.shortest_row, choices.names
    line = _LIST_PUNCTUATION.sub(" ", _TRAILING_COMMENT.sub("", line))
    fields = _fields(line, fewest)
    if len(fields) >= fewest:
        fields = [names.get(field.lower()) or _whole_number(field) or field for field in fields]
        odd = [field for field in fields if field and not _WIDE_MARK.fullmatch(field)]
        # Among fields that are cells, a stray "NaN" is one cell too, and can be named.
        if len(odd) * 2 < len(fields) - fields.count(""):
            return fields
    words = [
        names.get(word.lower(), word)
        for field in fields
        for word in _BAR.sub(" ", field).split() or [""] * (len(fields) > 1 and not field)
    ]
    may_be_wide = len(words) >= choices.shortest_wide_row
    if may_be_wide and all(map(_WIDE_MARK.fullmatch, filter(None, words))):
        return words
    return [mark for word in words for mark in _NARROW_MARK.findall(word) or [""]]


def _whole_number(field: str) -> str | None:
    """Spreadsheets and NumPy may write 5 as 5.0 or 5.00E+00."""
    return str(int(float(field))) if _DECIMAL.fullmatch(field) and float(field) % 1 == 0 else None


def _fields(line: str, fewest: int) -> list[str]:
    for separator in ",;\t":
        if separator in line:
            fields = [field.strip() for field in line.split(separator)]
            # Tabs and commas also indent or end a row whose cells are not fields at all.
            if len(fields) >= fewest and all(len(field.split()) < 2 for field in fields):
                return fields
            return [field for field in re.split(r"\s*[,;\t]\s*", line.strip()) if field]
    # A table with a bar between all cells leaves its empty cells blank.
    fields = [field.strip() for field in _BAR.split(line.strip()) if field]
    if len(fields) >= fewest and all(map(_WIDE_MARK.fullmatch, filter(None, fields))):
        return fields
    return [line.strip()]
