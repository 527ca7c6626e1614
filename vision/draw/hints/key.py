"""The key to a picture's marks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import get_args

from PIL import Image, ImageDraw

from gridglance.vision.draw.colours import HINT
from gridglance.vision.draw.hints.links import LINK_INKS
from gridglance.vision.draw.marks import Mark, paint_mark
from gridglance.vision.draw.notes import CHALK, Face, Role, paint_note
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.typeface import font

MEANINGS = {
    "region": "look here",
    "pattern": "the pattern",
    "evidence": "evidence",
    "supposed": "suppose this",
    "candidate": "candidate",
    "strong": "if not this, then that",
    "weak": "if this, what follows",
    "removed": "ruled out",
    "gone": "ruled out earlier",
    "target": "the cell to play",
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

TYPE_INK = (214, 218, 228)
REGION_WASH = (*HINT, 120)
BOLDNESS = 2.2
"""A swatch is far smaller than a cell, and would lose a mark's thin lines."""


@dataclass(frozen=True)
class KeyEntry:
    name: str
    face: Face

    def width(self, em: int) -> int:
        return round(INDENT * em + font("medium", TYPE_SIZE * em).getlength(MEANINGS[self.name]))

    def paint(self, card: Image.Image, left: int, middle: int, em: int) -> None:
        side = round(SWATCH * em)
        card.alpha_composite(_swatch(self, side), (left, middle - side // 2))
        face, at = font("medium", TYPE_SIZE * em), (left + INDENT * em, middle)
        ImageDraw.Draw(card).text(at, MEANINGS[self.name], TYPE_INK, face, anchor="lm")


def key_to(overlay: Overlay, face: Face) -> tuple[KeyEntry, ...]:
    """An entry for each kind of mark that the overlay has. `face` is that of any note."""
    used: set[str] = set(overlay.marks.values())
    used |= {role for notes in overlay.notes.values() for role in notes.values()}
    used |= {"strong" if link.strong else "weak" for link in overlay.links}
    used |= {"region"} if overlay.region else set()
    return tuple(KeyEntry(name, face and "") for name in MEANINGS if name in used)


def _swatch(entry: KeyEntry, side: int) -> Image.Image:
    name, sheet = entry.name, Sheet((side, side))
    if name == "region":
        sheet.rectangle(sheet.inset(0.03), 0, REGION_WASH, HINT, 0.06)
    elif name in ("strong", "weak"):
        ink, _ = LINK_INKS[True]
        for start, end in [(0.05, 0.7)] if name == "strong" else [(0.05, 0.12), (0.36, 0.43)]:
            sheet.line([(start, 0.5), (end, 0.5)], ink, 0.12)
        sheet.polygon([(0.6, 0.28), (1, 0.5), (0.6, 0.72)], ink)
    for role in get_args(Role):
        if role == name:
            paint_note(sheet, role, entry.face, CHALK)
    for mark in get_args(Mark):
        if mark == name:
            paint_mark(sheet, mark, BOLDNESS)
    return sheet.image()
