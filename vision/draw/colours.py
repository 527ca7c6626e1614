"""What each colour means, and the choice of an ink that stands out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import cv2
import numpy as np

from gridglance.vision.grid import Floats
from gridglance.vision.reading import Colour

WHITE = (255, 255, 255)
CHARCOAL = (28, 31, 38)
WRONG = (229, 45, 56)
DOUBT = (255, 171, 0)
HINT = (139, 74, 246)
EVIDENCE = (16, 170, 110)
ADDED = (24, 108, 240)

INKS = (
    ((18, 92, 226), (112, 188, 255)),
    ((0, 128, 68), (92, 232, 150)),
    ((166, 28, 196), (244, 156, 255)),
    ((12, 36, 140), (255, 232, 110)),
    ((0, 0, 0), WHITE),
)
"""Best liked first, each for a light cell and for a dark one. Red and amber are kept for marks."""

READABLE = 3.2
"""Contrast ratio, as WCAG defines it, at which large type is easy to read."""
DISTINCT = 55
"""Distance in CIELAB at which two inks are told apart at a glance."""


def choose_inks(papers: Mapping[int, Colour], taken: Iterable[Colour]) -> dict[int, Colour]:
    """For each cell, an ink that shows on its paper: one hue, unlike the inks already `taken`."""
    if not papers:
        return {}
    inks = np.array(INKS, np.float32)
    lightness = _luminance(inks)[..., None] + 0.05
    behind = _luminance(np.array(list(papers.values()), np.float32)) + 0.05
    contrast = np.maximum(lightness / behind, behind / lightness)  # (hue, shade, cell)
    shades = contrast.argmax(axis=1)
    legibility = np.minimum(contrast.max(axis=1) / READABLE, 1)

    novelty = np.ones(inks.shape[:2])
    if others := list(taken):
        gaps = _lab(inks)[:, :, None] - _lab(np.array([others], np.float32))
        novelty = np.minimum(np.linalg.norm(gaps, axis=3).min(axis=2) / DISTINCT, 1)
    merit = (legibility**2 * np.take_along_axis(novelty, shades, axis=1)).mean(axis=1)
    hue = int(merit.round(1).argmax())
    # A lone highlighted cell must not decide the hue, but its digit must still show.
    return {
        cell: INKS[hue][shades[hue, n]] if legibility[hue, n] > 2 / 3 else INKS[-1][shades[-1, n]]
        for n, cell in enumerate(papers)
    }


def _luminance(colours: Floats) -> Floats:
    return np.asarray((colours / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722), np.float32)


def _lab(colours: Floats) -> Floats:
    return np.asarray(cv2.cvtColor(colours / 255, cv2.COLOR_RGB2Lab), np.float32)
