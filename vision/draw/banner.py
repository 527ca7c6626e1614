"""A caption on a card beside the board, since the image may be all that the player sees."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw

from gridglance.vision.draw.canvas import Stamp, blend, overlap
from gridglance.vision.draw.colours import (
    ADDED,
    CHARCOAL,
    DOUBT,
    EVIDENCE,
    GREY,
    HINT,
    WHITE,
    WRONG,
    backdrop,
    blank,
)
from gridglance.vision.draw.marks import icon_disc
from gridglance.vision.draw.overlay import Caption, Chip, Tone
from gridglance.vision.draw.typeface import font
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.reading import Colour

ICONS: dict[Tone, tuple[str, Colour]] = {
    "warning": ("!", DOUBT),
    "mistake": ("cross", WRONG),
    "hint": ("i", HINT),
    "praise": ("tick", EVIDENCE),
    "moves": ("arrow", ADDED),
}

TYPE_SIZES = (1 / 26, 1 / 31, 1 / 38)
"""Shares of the board's width, tried in turn until the card fits."""
SMALLEST_TYPE = 11
"""Pixels."""
TALLEST_STRIP = 0.22
"""Share of the image that the picture gives up to a card, before the type shrinks instead."""

# In ems.
PADDING = 0.75
MARGIN = 0.45
LEADING = 1.32
ICON = 1.45
INDENT = PADDING + ICON + 0.6
NARROWEST_CARD = 11
WIDEST_CARD = 27


@dataclass(frozen=True)
class _Card:
    lines: list[str]
    rows: list[list[Chip]]
    em: int
    width: int

    @property
    def text_height(self) -> int:
        return round((2 * PADDING + LEADING * len(self.lines)) * self.em) if self.lines else 0

    @property
    def row_edges(self) -> list[int]:
        top = self.text_height + round((-0.5 if self.lines else 0.5) * PADDING * self.em)
        return list(accumulate((row[0].size(self.em)[1] for row in self.rows), initial=top))

    @property
    def height(self) -> int:
        return self.row_edges[-1] + round(PADDING / 2 * self.em) if self.rows else self.text_height


def add_banner(image: Pixels, corners: Floats, caption: Caption) -> Pixels:
    """Write the caption clear of the board, the way up that its symbols stand. May paint in place.

    Where the board leaves no room, the picture shrinks to make some, within the same size. A list
    of moves is too long for that, and makes the picture taller instead.
    """
    dx, dy = corners[1] - corners[0]
    quarters = round(float(np.arctan2(dy, dx)) / (np.pi / 2)) % 4
    for _ in range(quarters):
        corners = np.stack([corners[:, 1], image.shape[1] - corners[:, 0]], axis=1)
        image = np.rot90(image)
    image = np.ascontiguousarray(image)

    if place := next(_places(image, corners, caption), None):
        card, left, top = place
    elif caption.tone == "moves":
        image, card, left, top = _add_room(image, corners, caption)
    else:
        image, card, left, top = _make_room(image, caption)
    blend(*overlap(image, _paint(card, caption.tone).rgba, left, top))
    return np.ascontiguousarray(np.rot90(image, -quarters))


def with_card(
    close_up: Pixels, board_width: int, caption: Caption, sized_for: Sequence[Caption] = ()
) -> Pixels:
    """The picture made taller by its caption, or by the tallest of `sized_for`."""
    width = close_up.shape[1]
    em = max(SMALLEST_TYPE, round(TYPE_SIZES[0] * board_width))
    gap = round(MARGIN * em)
    card, *others = (_lay_out(each, em, width - 2 * gap) for each in (caption, *sized_for))
    if not (tallest := max(each.height for each in (card, *others))):
        return close_up
    foot = blank(close_up[-1, 0], width, tallest + gap)
    if card.height:
        blend(*overlap(foot, _paint(card, caption.tone).rgba, (width - card.width) // 2, 0))
    return np.vstack([close_up, foot])


def room_for(caption: Caption, board_width: int) -> int:
    """The height that the caption needs below a board, at full size."""
    em = round(TYPE_SIZES[0] * board_width)
    return _lay_out(caption, em, board_width).height + 2 * em


def _places(image: Pixels, corners: Floats, caption: Caption) -> Iterator[tuple[_Card, int, int]]:
    """Cards that fit below, above or beside the board, best first, with their left and top."""
    height, width = image.shape[:2]
    left, top = np.clip(corners.min(axis=0), 0, (width, height)).astype(int).tolist()
    right, bottom = np.clip(np.ceil(corners.max(axis=0)), 0, (width, height)).astype(int).tolist()
    for share in TYPE_SIZES:
        em = max(SMALLEST_TYPE, round(share * (right - left)))
        gap = round(MARGIN * em)
        card = _lay_out(caption, em, min(width - 2 * gap, max(right - left, WIDEST_CARD * em)))
        x = max(gap, min((left + right - card.width) // 2, width - gap - card.width))
        if bottom + card.height + 2 * gap <= height:
            yield card, x, bottom + gap
        if card.height + 2 * gap <= top:
            yield card, x, top - gap - card.height
        room = max(left, width - right) - 2 * gap
        if room >= NARROWEST_CARD * em:
            card = _lay_out(caption, em, min(room, WIDEST_CARD * em))
            x = right + gap if width - right >= left else left - gap - card.width
            if card.height <= height:
                yield card, x, min(top, height - card.height)


def _make_room(image: Pixels, caption: Caption) -> tuple[Pixels, _Card, int, int]:
    height, width = image.shape[:2]
    largest = max(SMALLEST_TYPE, round(TYPE_SIZES[1] * min(width, height)))
    for em in range(largest, SMALLEST_TYPE - 1, -max(1, largest // 12)):
        gap = round(MARGIN * em)
        card = _lay_out(caption, em, max(1, width - 2 * gap))
        if card.height <= TALLEST_STRIP * height:
            break
    high = max(height - card.height - 2 * gap, (height + 1) // 2)
    wide = max(1, round(width * high / height))
    page = backdrop(image, height)
    left = (width - wide) // 2
    page[:high, left : left + wide] = cv2.resize(image, (wide, high), interpolation=cv2.INTER_AREA)
    return page, card, (width - card.width) // 2, high + gap


def _add_room(image: Pixels, corners: Floats, caption: Caption) -> tuple[Pixels, _Card, int, int]:
    height, width = image.shape[:2]
    em = max(SMALLEST_TYPE, round(TYPE_SIZES[1] * min(width, height)))
    gap = round(MARGIN * em)
    card = _lay_out(caption, em, max(1, width - 2 * gap))
    top = min(int(corners[:, 1].max()) + 1, height) + gap
    page = backdrop(image[-1:], max(height, top + card.height + gap))
    page[:height] = image
    return page, card, (width - card.width) // 2, top


def _lay_out(caption: Caption, em: int, widest: int) -> _Card:
    face = font("medium", em)
    trim = (INDENT + PADDING) * em
    lines: list[str] = []
    for word in caption.text.split():
        if lines and face.getlength(f"{lines[-1]} {word}") <= widest - trim:
            lines[-1] += f" {word}"
        else:
            lines.append(word)

    def length(row: list[Chip]) -> float:
        return sum(chip.size(em)[0] for chip in row) + (MARGIN * (len(row) - 1) + 2 * PADDING) * em

    rows: list[list[Chip]] = []
    for chip in caption.chips:
        if rows and type(chip) is type(rows[-1][0]) and length([*rows[-1], chip]) <= widest:
            rows[-1].append(chip)
        else:
            rows.append([chip])
    snug = max([trim + max(map(face.getlength, lines), default=0), *map(length, rows)])
    return _Card(lines, rows, em, min(widest, round(snug)))


def _paint(card: _Card, tone: Tone) -> Stamp:
    em = card.em
    layer = Image.new("RGBA", (card.width, card.height))
    outline = (0, 0, card.width - 1, card.height - 1)
    ImageDraw.Draw(layer).rounded_rectangle(outline, PADDING * em, CHARCOAL, GREY, max(1, em // 20))
    if card.lines:
        icon = icon_disc(*ICONS[tone], round(ICON * em))
        layer.alpha_composite(icon, (round(PADDING * em), (card.text_height - icon.height) // 2))
    pen = ImageDraw.Draw(layer)
    for number, line in enumerate(card.lines):
        at = (INDENT * em, (PADDING + LEADING * (number + 0.5)) * em)
        pen.text(at, line, WHITE, font("medium", em), anchor="lm")
    for row, (top, bottom) in zip(card.rows, pairwise(card.row_edges), strict=True):
        left, middle = round(PADDING * em), (top + bottom) // 2
        for chip in row:
            chip.paint(layer, left, middle, em)
            left += chip.size(em)[0] + round(MARGIN * em)
    return Stamp(layer)
