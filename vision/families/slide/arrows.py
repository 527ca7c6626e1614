"""Moves that slide a tile into the gap: as arrows on the board, as a list, and played out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import isqrt
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from gridglance.vision.draw.canvas import Canvas, Size, Stamp
from gridglance.vision.draw.colours import CHALK, CHARCOAL, WHITE
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.typeface import font

GROUP = 5
"""Moves that a player takes in at a glance."""

ARROW = (255, 214, 10)
"""Outlined in charcoal, it shows on tiles of any colour, yellow included."""
ARROW_SPAN = 0.4
"""Share of the cell: it straddles the edge that the tile crosses, and leaves its number free."""
ARROW_SHAPE = (
    (-0.44, -0.29),
    (0.06, -0.29),
    (0.06, -0.44),
    (0.46, 0),
    (0.06, 0.44),
    (0.06, 0.29),
    (-0.44, 0.29),
)
"""Along the move and across it, from the arrow's middle."""

# In ems of the caption.
ORDINAL_WIDTH = 1.75
TILE_PITCH = 1.62
GROUP_HEIGHT = 1.5
GROUP_FILL = (54, 59, 72)


class Move(NamedTuple):
    source: int
    gap: int


def follow(cells: Sequence[int], tiles: Sequence[int]) -> Iterator[Move]:
    """The cells that each of `tiles` leaves and enters, as they are slid in turn."""
    places = {tile: cell for cell, tile in enumerate(cells)}
    for tile in tiles:
        yield Move(places[tile], places[0])
        places[tile], places[0] = places[0], places[tile]


def played(cells: Sequence[int], tiles: Sequence[int]) -> tuple[int, ...]:
    """The board after `tiles` are slid."""
    board = list(cells)
    for source, gap in follow(cells, tiles):
        board[gap], board[source] = board[source], 0
    return tuple(board)


def first_moves(cells: Sequence[int], tiles: Sequence[int]) -> tuple[Move, ...]:
    """Those made before any tile moves again, so that each arrow starts at the tile it moves."""
    moves: list[Move] = []
    for move in islice(follow(cells, tiles), 2 * GROUP):
        if any(move.source == earlier.gap for earlier in moves):
            break
        moves.append(move)
    return tuple(moves)


def rearrange(canvas: Canvas, shown: Sequence[int], cells: Sequence[int]) -> None:
    """Move the picture's own tiles from where it shows them to where `cells` has them."""
    moved = {cell: shown.index(tile) for cell, tile in enumerate(cells) if tile != shown[cell]}
    tiles = {cell: Image.fromarray(canvas.cut(source)) for cell, source in moved.items()}
    for cell, tile in tiles.items():
        canvas.stamp(cell, Stamp(tile.convert("RGBA")))


def draw_arrows(canvas: Canvas, moves: Sequence[Move], first: int | None) -> None:
    """Numbered from `first`, if that is given."""
    for number, (source, gap) in enumerate(moves):
        down, across = np.subtract(divmod(gap, canvas.size), divmod(source, canvas.size)).tolist()
        label = "" if first is None else str(first + number)
        canvas.stamp(source, _arrow_stamp(across, down, label, canvas.cell_size))


def _arrow_stamp(across: int, down: int, label: str, cell_size: Size) -> Stamp:
    width, height = cell_size
    side = round(ARROW_SPAN * min(cell_size))
    sheet = Sheet((side, side))
    shape = [(0.5 + a * across + b * down, 0.5 + a * down + b * across) for a, b in ARROW_SHAPE]
    sheet.polygon(shape, ARROW)
    sheet.line([*shape, shape[0]], CHARCOAL, 0.045)
    tall = (0.38, 0.38, 0.32, 0.23)[min(len(label), 3)]
    sheet.text((0.5 - 0.07 * across, 0.5 - 0.07 * down), label, CHARCOAL, "bold", tall)
    x, y = (1 + across) * width / 2, (1 + down) * height / 2
    return sheet.stamp((round(x - side / 2), round(y - side / 2)))


@dataclass(frozen=True)
class MoveGroup:
    """A few moves of the list, after the number of the first."""

    first: int
    labels: tuple[str, ...]
    arrowed: int
    """How many of them the board shows as arrows."""

    def size(self, em: int) -> tuple[int, int]:
        return round((ORDINAL_WIDTH + GROUP * TILE_PITCH) * em), round((GROUP_HEIGHT + 0.25) * em)

    def paint(self, card: Image.Image, left: int, middle: int, em: int) -> None:
        start = left + round(ORDINAL_WIDTH * em)
        pill = Sheet((round(len(self.labels) * TILE_PITCH * em), round(GROUP_HEIGHT * em)))
        pill.rectangle(pill.inset(0), 0.25, GROUP_FILL)
        card.alpha_composite(pill.image(), (start, middle - round(GROUP_HEIGHT * em / 2)))
        pen = ImageDraw.Draw(card)
        small = font("regular", 0.66 * em)
        pen.text((start - 0.25 * em, middle), f"{self.first}.", CHALK, small, anchor="rm")
        for place, label in enumerate(self.labels):
            at = (start + (place + 0.5) * TILE_PITCH * em, middle)
            ink = ARROW if place < self.arrowed else WHITE
            pen.text(at, label, ink, font("bold", 0.92 * em), anchor="mm")


@dataclass(frozen=True)
class Goal:
    """The tiles as they are to end, in small."""

    tiles: tuple[int, ...]

    def size(self, em: int) -> tuple[int, int]:
        side = isqrt(len(self.tiles)) * round(GROUP_HEIGHT * em)
        return side + 3 * em, side + em // 2

    def paint(self, card: Image.Image, left: int, middle: int, em: int) -> None:
        size, pitch, pen = isqrt(len(self.tiles)), round(GROUP_HEIGHT * em), ImageDraw.Draw(card)
        pen.text((left, middle), "Goal", WHITE, font("medium", em), anchor="lm")
        for cell, tile in enumerate(self.tiles):
            if tile:
                sheet = Sheet((pitch, pitch))
                sheet.rectangle(sheet.inset(0.04), 0.15, GROUP_FILL)
                sheet.text((0.5, 0.5), str(tile), WHITE, "bold", 0.4)
                row, column = divmod(cell, size)
                corner = left + 3 * em + column * pitch, middle + row * pitch - size * pitch // 2
                card.alpha_composite(sheet.image(), corner)


def move_list(tiles: Sequence[int], arrowed: int) -> tuple[MoveGroup, ...]:
    """All the moves in short groups; the first `arrowed` have the colour of their arrows."""
    return tuple(
        MoveGroup(start + 1, tuple(map(str, tiles[start : start + GROUP])), arrowed - start)
        for start in range(0, len(tiles), GROUP)
    )
