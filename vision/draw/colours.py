"""What each colour means, and the choice of an ink that stands out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import cv2
import numpy as np
from numpy.typing import ArrayLike

from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Colour

WHITE = (255, 255, 255)
CHARCOAL = (28, 31, 38)
WRONG = (229, 45, 56)
DOUBT = (255, 171, 0)
HINT = (139, 74, 246)
EVIDENCE = (16, 170, 110)
ADDED = (24, 108, 240)
PAGE = (246, 245, 241)
NIGHT_PAGE = (14, 15, 19)

REGION_COLOURS = (
    (190, 164, 230),
    (255, 200, 144),
    (146, 190, 255),
    (176, 224, 156),
    (226, 226, 226),
    (255, 132, 108),
    (236, 244, 130),
    (184, 174, 152),
    (238, 164, 200),
    (128, 220, 216),
    (232, 188, 64),
    (96, 184, 136),
    (132, 148, 208),
    (204, 236, 255),
    (200, 128, 136),
    (150, 170, 84),
)
"""Light enough for a dark symbol, and the first few most unlike one another."""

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
BARELY_READABLE = 2.6
"""Below this, one cell falls back on black or white."""
LOYALTY = 0.7
"""Share of contrast that the other shade must gain, so that a photo's dim corner keeps the ink."""
DISTINCT = 55
"""Distance in CIELAB at which two inks are told apart at a glance."""
DISTINCT_HUE = 55
"""Degrees. Two blues are both "the blue digits", however far apart they are otherwise."""
GREYISH = 22
"""Chroma in CIELAB, below which an ink's hue goes unnoticed."""
VIVID = 60
"""Chroma of a highlight on which a coloured ink glares, as green does on an alarm's red."""
DARK = 0.18
"""Luminance below which white shows better than black."""


def is_dark(colour: ArrayLike) -> bool:
    return bool(_luminance(np.asarray(colour, np.float32)) < DARK)


def choose_inks(papers: Mapping[int, Colour], taken: Iterable[Colour]) -> dict[int, Colour]:
    """For each cell, an ink that shows on its paper: one hue, unlike the inks already `taken`."""
    if not papers:
        return {}
    inks = np.array(INKS, np.float32)
    lightness = _luminance(inks)[..., None] + 0.05
    behind = _luminance(np.array(list(papers.values()), np.float32)) + 0.05
    contrast = np.maximum(lightness / behind, behind / lightness)  # (hue, shade, cell)
    usual = np.median(contrast.argmax(axis=1), axis=1).astype(int)
    shades = (contrast * (1 + LOYALTY * np.eye(2)[usual])[..., None]).argmax(axis=1)
    legibility = np.minimum(contrast.max(axis=1) / READABLE, 1)

    others = np.array([list(taken)], np.float32)
    novelty = _novelty(inks, others) if others.size else np.ones(inks.shape[:2])
    merit = (legibility**2 * np.take_along_axis(novelty, shades, axis=1)).mean(axis=1)
    hue = int(merit.round(1).argmax())
    # A lone highlighted cell must not decide the hue, but its digit must still show.
    vivid = (
        np.linalg.norm(_lab(np.array([list(papers.values())], np.float32))[0, :, 1:], axis=1)
        > VIVID
    )
    shows = (contrast[hue].max(axis=0) >= BARELY_READABLE) & ~(vivid & (vivid.mean() < 0.5))
    hues = np.where(shows, hue, -1).tolist()
    return {cell: INKS[hues[n]][shades[hues[n], n]] for n, cell in enumerate(papers)}


def _novelty(inks: Floats, others: Floats) -> Floats:
    """For each ink, from 0 to 1, how unlike it is to the nearest of the others."""
    ours, theirs = _lab(inks)[:, :, None], _lab(others)
    distance = np.linalg.norm(ours - theirs, axis=3) / DISTINCT
    our_tint, their_tint = (lab[..., 1] + 1j * lab[..., 2] for lab in (ours, theirs))
    turn = np.abs(np.angle(our_tint * their_tint.conj(), deg=True)) / DISTINCT_HUE
    coloured = np.minimum(abs(our_tint), abs(their_tint)) > GREYISH
    unlike = np.minimum(distance, np.where(coloured, turn, 1))
    return np.asarray(np.minimum(unlike.min(axis=2), 1), np.float32)


def _luminance(colours: Floats) -> Floats:
    return np.asarray((colours / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722), np.float32)


def _lab(colours: Floats) -> Floats:
    return np.asarray(cv2.cvtColor(colours / 255, cv2.COLOR_RGB2Lab), np.float32)
