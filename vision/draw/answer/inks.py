"""The choice of an ink that shows on every cell, and is unlike all that the board has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np

from gridglance.vision.draw.colours import CHALK, CHARCOAL, PENCIL, WHITE, is_dark, luminance
from gridglance.vision.draw.symbols import Ink
from gridglance.vision.image.colour import lab, magnitudes
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Colour

INKS = (
    ((10, 80, 214), (124, 196, 255)),
    ((160, 0, 124), (255, 160, 232)),
    ((0, 112, 56), (92, 232, 150)),
)
"""Best liked first, each for a light cell and for a dark one. Red and amber are kept for marks."""

READABLE = 4.5
"""Contrast ratio that WCAG asks of text. Below it, a digit gets a casing."""
LOYALTY = 0.7
"""Share of contrast that the other shade must gain, so that a photo's dim corner keeps the ink."""
DISTINCT = 55
"""Distance in CIELAB, and in degrees of hue, at which two colours are told apart at a glance."""
GREYISH = 22
"""Chroma in CIELAB, below which a hue goes unnoticed."""


def choose_inks(papers: Mapping[int, Colour], taken: Iterable[Colour]) -> dict[int, Ink]:
    """For each cell, a shade of one hue that is unlike the papers and the inks already `taken`."""
    if not papers:
        return {}
    inks, behind = np.array(INKS, np.float32), np.array(list(papers.values()), np.float32)
    contrast = _contrast(inks[:, :, None], behind)  # (hue, shade, cell)
    usual = np.median(contrast.argmax(axis=1), axis=1).astype(int)
    shades = (contrast * (1 + LOYALTY * np.eye(2)[usual])[..., None]).argmax(axis=1)

    others = np.array(list(taken), np.float32).reshape(-1, 3)
    novelty = _unlikeness(inks, others).min(axis=2, initial=1)[..., None]
    merit = novelty * (1 + 3 * _unlikeness(inks, behind)) / 4 * np.minimum(contrast / READABLE, 1)
    hue = int(
        np.take_along_axis(merit, shades[:, None], axis=1).mean(axis=(1, 2)).round(1).argmax()
    )
    return {
        cell: Ink(INKS[hue][shade], (WHITE, CHARCOAL)[shade] if own[shade] < READABLE else None)
        for cell, shade, own in zip(papers, shades[hue].tolist(), contrast[hue].T, strict=True)
    }


def plain_ink(paper: Colour, *, is_muted: bool = False) -> Ink:
    """Black or white. Muted, it is grey wherever that can be read."""
    grey, plain = (CHALK, WHITE) if is_dark(paper) else (PENCIL, CHARCOAL)
    return Ink(grey if is_muted and _contrast(np.array(grey), np.array(paper)) > 3 else plain)


def _contrast(first: Floats, second: Floats) -> Floats:
    ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05)
    return np.asarray(np.maximum(ratio, 1 / ratio))


def _unlikeness(inks: Floats, others: Floats) -> Floats:
    """From 0 to 1. Two blues are both "the blue digits", however far apart they are otherwise."""
    if not others.size:
        return np.ones((*inks.shape[:2], 0))
    ours, theirs = lab(inks)[:, :, None], lab(others)
    our_tint, their_tint = (each[..., 1] + 1j * each[..., 2] for each in (ours, theirs))
    turn = np.abs(np.angle(our_tint * their_tint.conj(), deg=True))
    coloured = np.minimum(abs(our_tint), abs(their_tint)) > GREYISH
    apart = np.minimum(magnitudes(ours - theirs), np.where(coloured, turn, DISTINCT))
    return np.asarray(np.minimum(apart / DISTINCT, 1))
