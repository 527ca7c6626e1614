"""Strips that the label network learns from: the top of a cell, with its lines and neighbours."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Pixels
from gridglance.vision.nets.labels import CHARACTERS, DIGIT_HEIGHT, STRIDE, STRIP_HEIGHT
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets
from tools.drawing.cage_labels import Print, any_print, label_mask
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.canvas import Box, Canvas
from tools.drawing.rng import Rng, legible, mix, opposite

WIDTH, STRIPS = 72, 24  # pixels, and strips in one style
ZOOM = 2  # at which strips are drawn
UNKNOWN = -100  # the class that cross_entropy passes over
DIGITS = {1: 34, 2: 30, 3: 17, 4: 11, 5: 8}


def strips_of(rng: Rng, assets: Assets) -> tuple[Pixels, NDArray[np.int8]]:
    """Strips, and the class of each output: a character at its middle, and blank well off it."""
    paper, style = rng.surface(), any_print(rng, rng.choice(rng.choice(assets.families)))
    ink = legible(mix(opposite(paper), rng.colour(), rng.random()), paper, 70)
    drawn = [_strip(rng, style, paper, ink) for _ in range(STRIPS)]
    sheet = np.vstack([strip for strip, _ in drawn])
    scale = rng.pick({rng.uniform(6.5, 12): 2, rng.uniform(12, 28): 3}) / DIGIT_HEIGHT / ZOOM
    size = round(sheet.shape[1] * scale), round(len(sheet) * scale)
    sheet = cv2.resize(sheet, size, interpolation=cv2.INTER_AREA)
    if rng.chance(0.4):
        sheet = decoded(as_jpeg(sheet, rng.randint(55, 92)))
    sheet = cv2.GaussianBlur(sheet, (3, 3), rng.uniform(0.2, 0.6) + max(scale * ZOOM - 1, 0) / 3)
    strips = cv2.resize(sheet, (WIDTH, STRIP_HEIGHT * STRIPS)).reshape(STRIPS, -1, WIDTH, 3)
    return strips, np.array([classes for _, classes in drawn])


def _strip(rng: Rng, style: Print, paper: Colour, ink: Colour) -> tuple[Pixels, NDArray[np.int8]]:
    canvas = Canvas(WIDTH * ZOOM, STRIP_HEIGHT * ZOOM, paper)
    height = DIGIT_HEIGHT * ZOOM * rng.uniform(0.76, 1.14)
    top = (canvas.box.height - height) / 2 + rng.either_way(2 * ZOOM)
    left, classes = rng.uniform(0, 13 * ZOOM), np.zeros(WIDTH // STRIDE, np.int8)
    right = left + height
    if rng.chance(0.9):
        count, op = rng.pick(DIGITS), rng.choice([None, *"++--**//"])
        target = rng.randrange(10 ** (count - 1) * (count > 1), 10**count)
        mask = label_mask(target, op, style)
        width = mask.coverage.shape[1] * height / mask.height
        room = min(canvas.box.width - left, width * rng.pick({1: 3, rng.uniform(0.65, 1): 1}))
        mask.paint(canvas, (left, top), height, room, ink)
        right = left + room
        places = [(left + x * room / mask.coverage.shape[1]) / ZOOM / STRIDE for x in mask.middles]
        classes[np.abs(np.subtract.outer(places, np.arange(len(classes)) + 0.5)).min(0) < 1.3] = (
            UNKNOWN
        )
        classes[np.array(places, int)] = [CHARACTERS.index(c) for c in f"{target}{op or ''}"]
    _surroundings(canvas, rng, style, Box(left, top, right - left, height), paper, ink)
    return np.asarray(canvas.image), classes


def _surroundings(
    canvas: Canvas, rng: Rng, style: Print, label: Box, paper: Colour, ink: Colour
) -> None:
    whole, height = canvas.box, label.height
    if rng.chance(0.25):
        tall = height * rng.uniform(1.6, 3.5)
        centre = rng.uniform(0.25, 0.9) * whole.width, label.bottom + tall / 2
        reach = rng.uniform(-0.3 * (centre[0] - tall / 2 > label.right), 0.25) * height
        canvas.text(str(rng.randint(1, 9)), (centre[0], centre[1] + reach), tall, style.font, ink)
    elif rng.chance(0.2):
        small, notes = height * rng.uniform(0.6, 1), " ".join(rng.sample("123456789", 3))
        centre = rng.uniform(0.2, 0.7) * whole.width, label.bottom + small * rng.uniform(0.6, 0.9)
        canvas.text(notes, centre, small, style.font, ink)
    line = mix(paper, opposite(paper), rng.pick({1: 2, rng.uniform(0.1, 1): 1}))
    x, y = (at - height * rng.spread(0.03, 0.6) for at in (label.x, label.y - 1))
    far = label.right + height * rng.spread(0.05, 4)
    thick, is_inset = height * rng.spread(0.05, 0.6), rng.chance(0.3)
    start = y - thick if is_inset else 0
    lines = [
        Box(x - thick, start, thick, whole.height),
        Box(x - thick if is_inset else 0, y - thick, whole.width, thick),
        Box(far, start, thick, whole.height),
    ]
    for box in lines:
        if rng.chance(0.7):
            canvas.fill(box, line)
    if rng.chance(0.08):
        for step in np.arange(0, whole.width, height * rng.uniform(0.4, 0.8)):
            canvas.fill(Box(step, 0, height / 5, max(y, 1)), paper)
            canvas.fill(Box(0, step, max(x, 1), height / 5), paper)
