"""The small print at the top of a cage's first cell: its target and its operator."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.nets.labels import (
    CHARACTERS,
    DIGIT_HEIGHT,
    STRIDE,
    STRIP_HEIGHT,
    label_input,
)
from gridglance.vision.nets.runner import calibrated, run, softmax
from gridglance.vision.reading import CONCEIVABLE

SIDE = 112  # samples across a cell
HEIGHTS = 0.07, 0.36  # cells: of a label's digits
LOWEST, LONGEST = 0.3, 0.55  # cells: the top of a label, and any stroke of one
USUAL_BAND = 0.08, 0.26
FAINTEST = 45  # RGB distance
LOOKS = ((1, 1), (0.88, 1.15))  # zoom, and how much wider: condensed digits gain from the second
BEAM = 8
GRAMMAR = re.compile(r"(0|[1-9]\d{0,7})([-+*/]?)")


class Label(NamedTuple):
    probability: float
    target: int
    op: str | None


@dataclass(frozen=True, eq=False)
class Labels:
    readings: list[list[Label]]
    """For each cell, likeliest first."""
    views: Pixels
    """The cells, with their labels and their lines painted over."""


def labels(cells: Measurements) -> Labels:
    views = cut_cells(cells.image, cells.grid.quads, SIDE)
    grounds = np.median(views[:, SIDE // 8 : -SIDE // 8 : 4, SIDE // 8 : -SIDE // 8 : 4], (1, 2))
    inks = magnitudes(views - grounds[:, None, None].astype(np.float32))
    lines = np.array([_lines(ink) for ink in inks])
    top, bottom = _band([box for ink in inks - lines if (box := _first_digit(ink))])
    texts = [defaultdict[str, float](float) for _ in views]
    ends = np.zeros(len(views))
    for zoom, stretch in LOOKS:
        steps = _read(views, (top + bottom) / 2, DIGIT_HEIGHT * zoom / (bottom - top), stretch)
        for own, each in zip(texts, steps, strict=True):
            for text, probability in _spellings(each):
                own[text] += probability / len(LOOKS)
        places = (steps[..., 0] < 0.5) * np.linspace(0, SIDE, steps.shape[1])
        ends = np.maximum(ends, places.max(axis=1))
    readings = [_well_formed(own) for own in texts]
    wiped, margin = views.copy(), (bottom - top) / 6
    for view, found, end, ground, line in zip(wiped, readings, ends, grounds, lines, strict=True):
        if found:
            view[: round(bottom + margin), : round(end + 5 * margin)] = ground
        rim = cv2.dilate((line > FAINTEST / 2).astype(np.uint8), np.ones((3, 3), np.uint8))
        rim[SIDE // 8 : -SIDE // 8, SIDE // 8 : -SIDE // 8] = 0
        view[rim > 0] = ground
    return Labels(readings, wiped)


def _lines(ink: Floats) -> Floats:
    long = round(LONGEST * SIDE) | 1
    kernels = np.ones((1, long), np.uint8), np.ones((long, 1), np.uint8)
    opened = (
        cv2.morphologyEx(ink, cv2.MORPH_OPEN, k, borderType=cv2.BORDER_REFLECT) for k in kernels
    )
    return np.asarray(np.maximum(*opened))


def _first_digit(ink: Floats) -> tuple[int, int] | None:
    """The top and bottom of the mark of a digit's size that is nearest the top left corner."""
    part = ink[: round((LOWEST + HEIGHTS[1]) * SIDE)]
    contrast = float(part[SIDE // 12 : round(LOWEST * SIDE), SIDE // 12 : SIDE // 2].max())
    if contrast < FAINTEST:
        return None
    stats = cv2.connectedComponentsWithStats((part > contrast * 0.4).astype(np.uint8))[2][1:]
    marks = [
        (left + 2 * top, top, top + height)
        for left, top, width, height, _ in stats.tolist()
        if HEIGHTS[0] < height / SIDE < HEIGHTS[1] and 0 < top < LOWEST * SIDE
        if left < SIDE / 2 and width > height / 5 and left + width > SIDE / 12
    ]
    return min(marks)[1:] if marks else None


def _band(boxes: list[tuple[int, int]]) -> Floats:
    """The rows that the labels' digits take up. Notes may be more, but lie lower."""
    if not boxes:
        return np.multiply(USUAL_BAND, SIDE)
    rows = np.array(boxes)
    alike = np.abs(rows[:, None] - rows).max(axis=2) <= np.diff(rows) / 4
    support = alike.sum(axis=1)
    highest = np.where(support >= support.max() / 2, rows[:, 0], SIDE).argmin()
    return np.asarray(np.median(rows[alike[highest]], axis=0))


def _read(views: Pixels, middle: float, scale: float, stretch: float) -> Floats:
    """(cells, steps, CHARACTERS): probabilities along the strip of each view."""
    width, half = round(SIDE * scale * stretch / STRIDE) * STRIDE, STRIP_HEIGHT / scale / 2
    rows = np.arange(round(middle - half), round(middle + half)).clip(0)
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    strips = [cv2.resize(view[rows], (width, STRIP_HEIGHT), interpolation=way) for view in views]
    logits = run("labels", label_input(np.array(strips)))[:, :, 0]
    return softmax(calibrated("labels", logits.swapaxes(1, 2)))


def _spellings(steps: Floats) -> Iterator[tuple[str, float]]:
    """Beam search: repeats of a character count once, unless a blank parts them."""
    beam = {("", ""): 1.0}
    for step in steps.tolist():
        options = [(c, p) for c, p in zip(CHARACTERS, step, strict=True) if p > CONCEIVABLE / 5]
        grown: dict[tuple[str, str], float] = {}
        for (text, last), probability in beam.items():
            for character, chance in options:
                key = text + character * (character != last), character
                grown[key] = grown.get(key, 0) + probability * chance
        beam = dict(sorted(grown.items(), key=lambda each: -each[1])[:BEAM])
    return ((text, probability / sum(beam.values())) for (text, _), probability in beam.items())


def _well_formed(texts: dict[str, float]) -> list[Label]:
    matches = ((GRAMMAR.fullmatch(text), p) for text, p in texts.items() if p > CONCEIVABLE)
    found = [Label(p, int(match[1]), match[2] or None) for match, p in matches if match]
    return sorted(found, key=lambda label: -label.probability)
