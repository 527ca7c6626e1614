"""The key to a picture's marks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import starmap
from typing import get_args

from PIL import Image, ImageDraw

from gridglance.vision.draw.colours import CHALK, HINT, SHADES, WHITE
from gridglance.vision.draw.hints.links import paint_link
from gridglance.vision.draw.marks import WASH, Mark, paint_mark
from gridglance.vision.draw.notes import Face, Role, paint_note
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.typeface import font

MEANINGS = {
    "region": "look here",
    "shaded": "cages that matter",
    "pattern": "the pattern",
    "evidence": "evidence",
    "supposed": "suppose this",
    "candidate": "candidate",
    "strong": "if not this, then that",
    "weak": "if this, what follows",
    "removed": "ruled out",
    "gone": "ruled out earlier",
    "target": "the cell to play",
    "take back": "take this back",
    "example": "only an example",
    "wrong": "a mistake",
    "corrected": "corrected",
    "lost": "the right note is missing",
    "suspect": "may be at fault",
    "doubtful": "may be misread",
}
"""In the order of a piece of reasoning."""

# In ems of the caption.
SWATCH = 1.15
INDENT = SWATCH + 0.35
TYPE_SIZE = 0.8

BOLDNESS = 2.2
"""A swatch is far smaller than a cell, and would lose a mark's thin lines."""


@dataclass(frozen=True)
class KeyEntry:
    meaning: str
    paint_swatch: Callable[[Sheet], None]

    def size(self, em: int) -> tuple[int, int]:
        text = font("medium", TYPE_SIZE * em).getlength(self.meaning)
        return round(INDENT * em + text), round(1.6 * em)

    def paint(self, card: Image.Image, left: int, middle: int, em: int) -> None:
        side = round(SWATCH * em)
        self.paint_swatch(swatch := Sheet((side, side)))
        card.alpha_composite(swatch.image(), (left, middle - side // 2))
        face, at = font("medium", TYPE_SIZE * em), (left + INDENT * em, middle)
        ImageDraw.Draw(card).text(at, self.meaning, WHITE, face, anchor="lm")


def key_to(overlay: Overlay, face: Face) -> tuple[KeyEntry, ...]:
    """An entry for each kind of mark that the overlay has. `face` is that of any note."""
    used: set[str] = set(overlay.marks.values())
    used |= {role for notes in overlay.notes.values() for role in notes.values()}
    used |= {"strong" if link.strong else "weak" for link in overlay.links}
    used |= {"region"} if overlay.region else set()
    used |= {"shaded"} if overlay.shaded else set()
    used |= {"example"} if overlay.examples else set()
    blank = None if face is None else ""
    key = {MEANINGS[name]: partial(_swatch, name, blank) for name in MEANINGS if name in used}
    return tuple(starmap(KeyEntry, {**key, **overlay.key}.items()))


def _swatch(name: str, face: Face, sheet: Sheet) -> None:
    if name == "region":
        sheet.rectangle(sheet.inset(0.03), 0, (*HINT, 2 * WASH), HINT, 0.06)
    elif name in ("strong", "weak"):
        paint_link(sheet, name == "strong")
    elif name == "shaded":
        for left, colour in zip((0, 0.5), SHADES, strict=False):
            sheet.rectangle((left, 0, left + 0.5, 1), 0, colour)
    for role in get_args(Role):
        if role == name:
            paint_note(sheet, role, face, CHALK)
    for mark in get_args(Mark):
        if mark == name:
            paint_mark(sheet, mark, BOLDNESS)
