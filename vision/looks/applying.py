"""What a recognised look adds to a family's evidence, and where it expects the board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from gridglance.vision.image.colour import lab
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.learnt import LearntLook
from gridglance.vision.looks.excerpts import views_in
from gridglance.vision.looks.matching import SAME_PICTURE, slid_over, views_of
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import pictures_of
from gridglance.vision.measure.template_matches import edges_shown, edges_within, slopes_of
from gridglance.vision.nets.pictures import INNER
from gridglance.vision.reading import TRUSTED, Artwork, Evidence, Symbols

# Correlation with a kept digit from which a cell holds that digit, and its lead over any other.
SAME_DIGIT, CLEAR_LEAD = 0.95, 0.03
SAME_EDGES = 0.62  # the share of a kept picture's edges from which a cell holds it
TAUGHT_ODDS = 0.99
# In CIELAB units, tile and ink together: a cell this near to an example is in its style, and
# styles this far apart are two.
SAME_STYLE, OTHER_STYLE = 6, 9
NEARER = 2  # times, to one style than to the other, for a cell that compression has changed
SAME_SHAPE = 0.01  # relative difference between two screens' proportions
MOST_PLACES = 3


def with_look(evidence: Evidence, cells: Measurements, look: LearntLook) -> Evidence:
    symbols = evidence.symbols
    if look.cut_outs is None:
        symbols = replace(symbols, probabilities=_with_digits(symbols, cells, look))
    elif isinstance(symbols.look, Artwork):
        kept = Artwork(look.cut_outs, margin=look.cut_out_margin)
        symbols = replace(_with_pictures(symbols, cells, look), look=_completed(symbols.look, kept))
    known = {**evidence.known_entries, **_known_entries(symbols, look)}
    return replace(evidence, symbols=symbols, known_entries=known, look_name=look.name)


def stored_places(image: Pixels, looks: Sequence[LearntLook]) -> Iterator[tuple[Floats, int]]:
    """The corners and size of each board that was learnt from a screen of this shape."""
    scales = [(np.divide(image.shape[1::-1], look.image_size), look) for look in looks]
    alike = [(scale, look) for scale, look in scales if np.ptp(scale) < SAME_SHAPE * scale[0]]
    for scale, look in alike[:MOST_PLACES]:
        yield np.asarray(look.corners * scale, np.float32), look.size


def _with_digits(symbols: Symbols, cells: Measurements, look: LearntLook) -> Floats:
    """The very image of a kept digit is that digit, whatever the network makes of it."""
    probabilities = symbols.probabilities.copy()
    inked = np.flatnonzero(probabilities[:, 0] < TAUGHT_ODDS)
    taught = [symbol for symbol in look.symbols if symbol < probabilities.shape[1]]
    if not len(inked) or len(taught) < 2:
        return probabilities
    views, examples = (
        _grey(cells.measure(views_of)[inked]),
        _grey(views_in(look.sheet))[:, INNER, INNER],
    )
    each = [np.abs(slid_over(views, part, cv2.TM_CCOEFF_NORMED)).max(axis=1) for part in examples]
    scores = np.array([np.max([each[k] for k in look.symbols[s]], axis=0) for s in taught]).T
    for cell, own in zip(inked, scores, strict=True):
        second, best = np.sort(own)[-2:]
        # A sure digit that the look lacks has had no example to be compared with.
        is_untaught = probabilities[cell].max() > TRUSTED and probabilities[cell].argmax() not in (
            0,
            *taught,
        )
        if best > SAME_DIGIT and best - second > CLEAR_LEAD and not is_untaught:
            probabilities[cell] *= 1 - TAUGHT_ODDS
            probabilities[cell, taught[own.argmax()]] += TAUGHT_ODDS
    return probabilities


def _with_pictures(symbols: Symbols, cells: Measurements, look: LearntLook) -> Symbols:
    """Likewise a kept picture, even one so odd or thin that the network sees nothing there."""
    pictures, probabilities, hidden = (
        pictures_of(cells),
        symbols.probabilities.copy(),
        symbols.hidden.copy(),
    )
    unnamed = np.flatnonzero((probabilities[:, 1:].max(axis=1) < TRUSTED) | (hidden > 0.5))
    taught = [symbol for symbol in look.symbols if symbol < probabilities.shape[1]]
    if not len(unnamed) or len(taught) < 2:
        return symbols
    seen, examples = slopes_of(pictures.views[unnamed]), views_in(look.sheet)
    inner, shares = np.zeros(seen.shape[1:3], bool), []
    inner[INNER, INNER] = True
    for symbol in taught:
        view = examples[look.symbols[symbol][0]]
        model, stands_out = slopes_of(view[None])[0], cv2.absdiff(view, pictures.usual).max(axis=2)
        edges = edges_within(model, inner & (stands_out > SAME_PICTURE))
        shares.append(edges_shown(seen, model, edges) / max(len(edges), 1))
    for cell, own in zip(unnamed, np.transpose(shares), strict=True):
        second, best = np.sort(own)[-2:]
        if best > SAME_EDGES and best > 2 * second:
            probabilities[cell], hidden[cell] = probabilities[cell] * (1 - TAUGHT_ODDS), 0
            probabilities[cell, taught[own.argmax()]] += TAUGHT_ODDS
    return replace(symbols, probabilities=probabilities, hidden=hidden)


def _grey(views: Pixels) -> Pixels:
    grey = cv2.cvtColor(np.vstack(list(views)), cv2.COLOR_RGB2GRAY)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.8), np.uint8).reshape(views.shape[:3])


def _completed(seen: Artwork, kept: Artwork) -> Artwork:
    """The kept cut-outs stand in for symbols that this screen does not show plainly."""
    margin = max(seen.margin, kept.margin)
    sprites = {}
    for artwork in (kept, seen):
        for symbol, sprite in artwork.sprites.items():
            extra = round(len(sprite) * (margin - artwork.margin) / (1 + 2 * artwork.margin))
            sprites[symbol] = np.pad(sprite, ((extra, extra), (extra, extra), (0, 0)))
    return replace(seen, sprites=sprites, margin=margin)


def _known_entries(symbols: Symbols, look: LearntLook) -> dict[int, bool]:
    """Cell -> whether it is an entry, for cells in a style that only givens or only entries had."""
    examples = [each for each in look.examples if each.symbol and each.paper and each.ink]
    entered = np.array([example.entered for example in examples])
    if symbols.styles is None or len({*entered}) < 2:
        return {}
    kept = lab(np.array([[each.paper, each.ink] for each in examples], np.float32)).reshape(-1, 6)
    seen = lab(np.stack([symbols.styles.papers, symbols.styles.inks], axis=1)).reshape(-1, 6)
    apart = np.linalg.norm(kept[:, None] - kept, axis=2)
    is_telling = np.where(entered[:, None] != entered, apart, np.inf).min(axis=1) > OTHER_STYLE
    if is_telling.mean() < 0.5:
        return {}  # The game draws both alike, and a highlight set a few apart.
    distances = np.linalg.norm(seen[:, None] - kept, axis=2)
    nearest = distances.argmin(axis=1)
    other = np.where(entered[nearest, None] != entered, distances, np.inf).min(axis=1)
    is_near = distances.min(axis=1) < np.maximum(SAME_STYLE, other / NEARER)
    known = np.flatnonzero(
        is_near & is_telling[nearest] & (symbols.probabilities.argmax(axis=1) > 0)
    )
    return {cell: bool(entered[nearest[cell]]) for cell in known.tolist()}
