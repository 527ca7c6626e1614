"""From a placed board to each cell's odds, for digits and for pictures."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gridglance.solver import FRUIT
from gridglance.vision.cells.digits import (
    Glyphs,
    choose_alphabet,
    has_clues_around,
    see_glyphs,
    symbol_odds,
)
from gridglance.vision.cells.pictures import (
    group_alike,
    measure_pictures,
    picture_odds,
    see_pictures,
    without_placeholders,
    without_strays,
)
from gridglance.vision.cells.sprites import cut_sprite
from gridglance.vision.cells.styles import Styles, as_written, measure_digits
from gridglance.vision.families.fruit.naming import as_four_fruits, name_fruit
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.locate.placements import Sighting
from gridglance.vision.reading import Artwork, Guidance, Lettering

SUDOKU_SIZES = (4, 6, 9, 12, 16)
TRUSTED = 0.9
"""The probability from which a cell's likeliest symbol is not in doubt."""
CONCEIVABLE = 0.01
"""The probability below which the rules may never choose a symbol."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that was seen, before the rules have had a say."""

    sighting: Sighting
    odds: Floats
    """(cells, symbols + 1) probabilities, empty first."""
    strangers: Floats
    """Each cell's probability of holding something that is no symbol of this board."""
    styles: Styles
    look: Lettering | Artwork
    clues_around: bool = False


def recognise(image: Pixels, sighting: Sighting, guidance: Guidance) -> Evidence:
    as_pictures = None
    if sighting.grid.size == FRUIT.size or guidance.puzzle == "fruit":
        # No Sudoku has this size, so fruit that resembles letters cannot mislead.
        as_pictures = _recognise_pictures(image, sighting, guidance)
        if as_pictures.odds.shape[1] == FRUIT.symbols + 1 or guidance.puzzle == "fruit":
            return as_pictures
    glyphs = see_glyphs(image, sighting.grid.quads)
    if glyphs.shows_pictures:
        return as_pictures or _recognise_pictures(image, sighting, guidance)
    if glyphs.turn:
        sighting = sighting.turned(glyphs.turn)
        glyphs = see_glyphs(image, sighting.grid.quads)
    return _recognise_digits(image, sighting, glyphs, guidance)


def _recognise_digits(
    image: Pixels, sighting: Sighting, glyphs: Glyphs, guidance: Guidance
) -> Evidence:
    alphabet = choose_alphabet(glyphs, sighting.grid.size)
    odds, strangers = symbol_odds(glyphs, alphabet)
    marked = np.flatnonzero(odds[:, 0] < 1 - CONCEIVABLE).tolist() or [0]
    styles, coverage = measure_digits(image, sighting.grid, glyphs, marked, max(map(len, alphabet)))
    inked = dict(zip(marked, coverage, strict=True))
    odds = _with_tesseract(odds, inked, alphabet, guidance)

    filled = np.flatnonzero(odds.argmax(axis=1)).tolist() or marked
    x, y = np.median(glyphs.centres[filled], axis=0).tolist()
    inks = styles.inks.clip(0, 255).round().astype(int).tolist()
    look = Lettering(
        as_written(alphabet, odds.argmax(axis=1).tolist(), inked),
        float(np.median(glyphs.heights[filled]))
        if glyphs.written.max() > 0.5
        else glyphs.usual_height,
        (x, y),
        float(np.median(styles.weights[filled])),
        {cell: (inks[cell][0], inks[cell][1], inks[cell][2]) for cell in filled},
    )
    # Only a small Latin square is likely to obey Sudoku's boxes by luck.
    clues_around = sighting.grid.size <= 6 and has_clues_around(image, sighting.grid)
    return Evidence(sighting, odds, strangers, styles, look, clues_around)


def _with_tesseract(
    odds: Floats, coverage: dict[int, Floats], alphabet: tuple[str, ...], guidance: Guidance
) -> Floats:
    if guidance.ocr == "builtin":
        return odds
    filled = {cell: ink for cell, ink in coverage.items() if odds[cell, 0] < 0.5}
    if guidance.ocr == "auto":
        filled = {
            c: ink for c, ink in filled.items() if odds[c, 1:].max() < TRUSTED * odds[c, 1:].sum()
        }
        if not filled or len(filled) > len(odds) // 8:
            return odds
    from gridglance.vision.cells import tesseract

    if guidance.ocr == "auto":
        return tesseract.second_opinion(odds, filled, alphabet)
    return tesseract.own_reading(odds, filled, alphabet)


def _recognise_pictures(image: Pixels, sighting: Sighting, guidance: Guidance) -> Evidence:
    size = sighting.grid.size
    pictures = without_placeholders(see_pictures(image, sighting.grid))
    expected = FRUIT.symbols if size == FRUIT.size else size if size in SUDOKU_SIZES else None
    groups = group_alike(pictures, expected, forced=guidance.puzzle is not None)
    if size == FRUIT.size:
        pictures, groups = as_four_fruits(pictures, groups)
    elif len(common := [group for group in groups if len(group) > 1]) == expected and (
        others := without_strays(pictures, groups)
    ):
        pictures, groups = others, common
    symbols = list(range(1, len(groups) + 1))
    if size == FRUIT.size and len(groups) <= FRUIT.symbols:
        symbols = name_fruit(pictures, groups)
    odds = picture_odds(pictures, groups, symbols, max(expected or 1, len(groups)))
    sprites = {
        symbol: cut_sprite(image, sighting.grid, pictures, group)
        for symbol, group in zip(symbols, groups, strict=True)
        if symbol <= (expected or 0)
    }
    strangers = np.zeros(len(odds), np.float32)
    return Evidence(sighting, odds, strangers, measure_pictures(pictures, groups), Artwork(sprites))
