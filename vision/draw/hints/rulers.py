"""Row and column numbers along a board's edge."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.draw.canvas import Canvas, Size, Stamp
from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.image.grid import UNIT_SQUARE, Floats
from gridglance.vision.image.sampling import project

# Shares of the board's side.
TAB = 0.04
THINNEST_TAB = 0.021
"""Where the picture ends at the board, a tab lies on the cell's edge, short of its notes."""
STAND_OFF = 0.009
"""Clears the board's outer line."""

TAB_EDGE = (104, 110, 124)


def draw_rulers(canvas: Canvas) -> None:
    """Above and to the left, unless the picture has room only on the other side."""
    size = canvas.size
    side = size * min(canvas.cell_size)
    for axis, stride in ((0, size), (1, 1)):
        near = [line * stride for line in range(size)]
        far = [cell + (size - 1) * (size // stride) for cell in near]
        wanted = round((TAB + STAND_OFF) * side)
        rooms = [_room(canvas, near, axis, -1, wanted), _room(canvas, far, axis, 1, wanted)]
        is_far = rooms[1] > rooms[0] + STAND_OFF * side
        room = rooms[is_far]
        thickness = round(np.clip(room, THINNEST_TAB * side, TAB * side))
        shape = [round(TAB * side)] * 2
        shape[axis] = thickness
        at = [(whole - part) // 2 for whole, part in zip(canvas.cell_size, shape, strict=True)]
        at[axis] = canvas.cell_size[axis] + room - thickness if is_far else -room
        for number, cell in enumerate(far if is_far else near, 1):
            canvas.stamp(cell, _tab(number, (shape[0], shape[1]), (at[0], at[1])))


def ruled(corners: Floats) -> Floats:
    """The corners of a board together with its usual rulers."""
    reach = TAB + STAND_OFF
    outline = np.array([[-reach, -reach], [1, -reach], [1, 1], [-reach, 1]])
    return project(outline, np.asarray(cv2.getPerspectiveTransform(UNIT_SQUARE, corners)))


def _room(canvas: Canvas, cells: list[int], axis: int, direction: int, wanted: int) -> int:
    """How many pixels of the picture lie beyond these cells, up to `wanted`."""
    outwards = np.tile(np.divide(canvas.cell_size, 2), (wanted, 1))
    outwards[:, axis] += direction * (canvas.cell_size[axis] / 2 + np.arange(wanted) + 0.5)
    points = np.stack([canvas.points(cell, outwards) for cell in (cells[0], cells[-1])])
    inside = (points >= 0) & (points <= canvas.pixels.shape[1::-1])
    return int(inside.all(axis=(0, 2)).sum())


def _tab(number: int, shape: Size, at: tuple[int, int]) -> Stamp:
    sheet = Sheet(shape)
    sheet.rectangle(sheet.inset(0), 0.3, CHARCOAL, TAB_EDGE, 0.04)
    label, (wide, high) = str(number), shape
    tall = min(0.48 * max(shape), 0.72 * high, 0.95 * wide / len(label))
    sheet.text((0.5, 0.5), label, WHITE, "medium", tall / max(1, min(shape)))
    return sheet.stamp(at)
