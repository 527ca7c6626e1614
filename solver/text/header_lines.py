"""Telling a `# key: value` line from a comment, also where its key or its colon has slipped."""

from __future__ import annotations

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from gridglance.solver.families import FAMILIES
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import GOALS
from gridglance.solver.text.scanning import comment_of, header_of

CELL = r"r([0-9]{1,2})c([0-9]{1,2})"
TIMES = "x\u00d7"
CAGE_OPERATORS = {"+": "+", "-": "-", "\u2212": "-", "\u2013": "-", "/": "/", "÷": "/", ":": "/"}
CAGE_OPERATORS |= dict.fromkeys(f"*{TIMES}", "*")
"""As typed or printed -> as a MathCage has it."""
SLIP_LIKENESS = 0.75
"""Of a mistyped key to the real one, as difflib rates it: "boxes" to "box" just passes."""

_CELLS = rf"{CELL}(?:,{CELL})*"
_OPERATOR = f"[{re.escape(''.join(CAGE_OPERATORS))}]"
_YES_OR_NO = "yes|no|true|false"


class Form(NamedTuple):
    word: str
    """The pattern of each word of the value."""
    meaning: str
    example: str
    meant: str = ".*"
    """The pattern of a value that is meant as this header. Any other makes the line a comment."""


FORMS = {
    "box": Form(rf"[0-9]{{1,2}}[{TIMES}*][0-9]{{1,2}}", "a box's rows and columns", "2x3"),
    "regions": Form(r"\S+", "one word a row and one letter a cell", "AABB ACCB"),
    "cages": Form(
        rf"[0-9]{{1,15}}{_OPERATOR}?={_CELLS}",
        "each cage's sum and cells, with any operator after the number",
        "7=r1c1,r1c2",
    ),
    "diagonals": Form(_YES_OR_NO, "yes or no", "yes"),
    "signs": Form(
        rf"{CELL}[=<>{TIMES}]{CELL}", "two cells and their sign (=, x, < or >)", "r1c2=r1c3"
    ),
    "walls": Form(rf"{CELL}\|{CELL}", "the two cells that each wall parts", "r1c2|r1c3"),
    "distinct": Form(_YES_OR_NO, "yes or no", "yes", meant=r"\S*"),
    "goal": Form("|".join(GOALS), f"one of {', '.join(GOALS)}", GOALS[-1], meant=r"\S*"),
    "pencil": Form(rf"{CELL}=[^\s,=]+(,[^\s,=]+)*", "each cell and its notes", "r1c2=3,6,8"),
    "crosses": Form(_CELLS, "the crossed cells", "r1c2 r3c4"),
    "drawn": Form(_CELLS, "the path's cells in order", "r1c1,r1c2", meant=f".*{CELL}.*"),
    "symbols": Form("0-[1f]", "the symbols' range", "0-F", meant="0-[1f]"),
}
NAMING = "puzzle"
_ONE_WORD = ("box", "goal")
_OF_CELLS = ("cages", "signs", "walls")
"""The keys whose words are like no prose, and without which a board is another puzzle."""
_KEYS = {key: key for key in (*FORMS, NAMING)} | {"notes": "pencil", "game": NAMING}
_FAMILY_NAMES = {family.name: family.name for family in FAMILIES} | {
    variant.name: family.name
    for family in FAMILIES
    if not family.typed_sizes
    for variant in family.variants
}

_LOOSE_LINE = re.compile(r"[#/%\s]*([^\W\d]+(?!\w))?[\s:=;.-]*(.*)", re.DOTALL)
_SPACED_SIGN = re.compile(
    rf"(?:(?<=[0-9])\s*({_OPERATOR})\s*|\s*([=<>|])\s*|(,)\s*)", re.IGNORECASE
)
_COMMA_BETWEEN_WORDS = re.compile(rf";|,(?=\w+{_OPERATOR}?=|{CELL}[{TIMES}<>|]|$)", re.IGNORECASE)


class Header(NamedTuple):
    number: int
    key: str
    words: list[str]
    name: str = ""
    """What a sentence calls it, if it is no line of a text."""

    def fault(self, clause: str) -> GridglanceError:
        return GridglanceError(f"{self.name or f'Line {self.number}'} {clause}.")

    def cells(self, word: str, size: int) -> list[int]:
        places = [(int(row), int(column)) for row, column in re.findall(CELL, word.lower())]
        for row, column in places:
            if not (1 <= row <= size and 1 <= column <= size):
                raise self.fault(f"names r{row}c{column}, which is not on the {size}x{size} board")
        return [(row - 1) * size + column - 1 for row, column in places]


def header_in(line: str, number: int, name: str = "") -> Header | None:
    """None for a comment, a title or a row. A NAMING header's one word is a family's name."""
    key, value = header_of(line) or ("", "")
    if key in FORMS:
        is_meant = re.fullmatch(FORMS[key].meant, " ".join(_words(key, value)), re.IGNORECASE)
        return _checked(Header(number, key, _words(key, value), name)) if is_meant else None
    loose = _LOOSE_LINE.fullmatch(comment_of(line) or line.strip(' \t,;"'))
    assert loose
    typed_key, value = loose[1] or "", loose[2]
    key = _key_like(typed_key.lower())
    if key == NAMING:
        family = _family_like(value.lower())
        return Header(number, key, [family], name) if family else None
    if key and _is_slipped(key, value):
        return _checked(Header(number, key, _words(key, value), name))
    if shown := _shown_by(value):
        raise Header(number, shown, [], name).fault(
            f"reads as {shown}, but does not start with '# {shown}:'"
        )
    return None


def _words(key: str, value: str) -> list[str]:
    if key == "goal":
        return [re.sub(r"(?<=^gap)[\s_]*(?=\w)", "-", value.lower())] if value else []
    if key != "regions":
        value = _COMMA_BETWEEN_WORDS.sub(" ", _SPACED_SIGN.sub(r"\1\2\3", value))
    return value.split()


def _checked(header: Header) -> Header:
    form = FORMS[header.key]
    odd = [word for word in header.words if not re.fullmatch(form.word, word, re.IGNORECASE)]
    if odd or (header.key in _ONE_WORD and len(header.words) != 1):
        but = f", not {odd[0][:60]!r}" if odd else ""
        raise header.fault(
            f"should give {form.meaning}, as in '# {header.key}: {form.example}'{but}"
        )
    return header


@lru_cache(maxsize=1024)
def _key_like(typed: str) -> str:
    alike = [key for key in _KEYS if key[0] == typed[:1]]
    return next((_KEYS[key] for key in get_close_matches(typed, alike, 1, SLIP_LIKENESS)), "")


def _family_like(typed: str) -> str | None:
    """ "Sudoku 12" and "Sunday's" are titles."""
    alike = get_close_matches(typed, _FAMILY_NAMES, 1, 0.8) if typed.isalpha() else []
    return _FAMILY_NAMES[alike[0]] if alike else None


def _is_slipped(key: str, value: str) -> bool:
    """Whether what follows a mistyped key is that header's value, and not prose."""
    words = _words(key, value)
    if key == "regions":
        return _are_regions(words)
    if key in _OF_CELLS and words and re.search(f"{CELL}[=<>|,]|[=<>|]{CELL}", words[0].lower()):
        return True
    return _fit(key, words)


def _fit(key: str, words: list[str]) -> bool:
    return bool(words) and all(re.fullmatch(FORMS[key].word, w, re.IGNORECASE) for w in words)


def _are_regions(words: list[str]) -> bool:
    """Rows of one length, of no more letters than that, with a letter beside its like."""
    letters = set("".join(words))
    are_rows = {len(word) for word in words} == {len(words[0])} if words else False
    is_blotchy = any(re.search(r"(.)\1", word) for word in words)
    return are_rows and is_blotchy and 1 < len(letters) <= len(words[0])


def _shown_by(value: str) -> str | None:
    """The key that a whole value plainly belongs under, whatever stands before it."""
    if re.search(CELL, value, re.IGNORECASE):
        for key in _OF_CELLS:
            words = _words(key, value)
            if _fit(key, words) and len(re.findall(CELL, value, re.IGNORECASE)) > 1:
                return key
    words = value.split()
    is_whole = len(words) > 3 and len(words) == len(words[0]) == len(set("".join(words)))
    return "regions" if is_whole and value.isupper() and _are_regions(words) else None
