"""Which cells hold a sun and which a moon, or the two pictures that stand for them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.clusters import SEVERAL
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import picture_board, pictures_of
from gridglance.vision.measure.pictures import Pictures
from gridglance.vision.measure.template_matches import copies_among
from gridglance.vision.measure.tokens import Tokens, tokens
from gridglance.vision.nets.tokens import Token
from gridglance.vision.reading import Artwork, Symbols

SUN, MOON = 1, 2
SHAPES = [Token.SUN, Token.MOON]
# Any picture may stand for either symbol; its shape only settles which.
ANY_FITS, SHAPE_FITS = 0.5, 0.2
NAMED = 0.8  # of the pieces: so many must be plain suns and moons for their shapes to decide
UNNAMED = 0.02  # the weight of another shape, for a sun and for a moon alike
TWINNED = 0.6  # the probability of a piece where only its resemblance to others shows one
SEEN = 0.7  # cells that can be expected to show a symbol, from which the board has one


def _shows_both(seen: Tokens) -> bool:
    return _is_named(seen) and min(seen.count(Token.SUN), seen.count(Token.MOON)) > SEEN


def pieces(cells: Measurements) -> Symbols:
    seen = cells.measure(tokens)

    def fits(pictures: Pictures, group: list[int]) -> Floats:
        return np.asarray(ANY_FITS + SHAPE_FITS * seen.probabilities[group][:, SHAPES].mean(axis=0))

    alike = picture_board(cells, len(SHAPES), fits)
    kinds = np.array(alike.likeliest)
    # Two round pictures would both pass for suns, so embeddings decide unless both shapes show.
    if _shows_both(seen) or (_is_named(seen) and len(set(kinds) - {0}) <= 1):
        probabilities, hidden = _by_shape(seen), seen.hidden
    else:
        probabilities = alike.probabilities.copy()
        # Something that is neither picture must not pass for an empty cell.
        missed = (1 - seen.probabilities[:, Token.NOTHING]) * probabilities[:, 0]
        hidden = np.max([seen.hidden, alike.hidden, missed], axis=0)
        lacking = [symbol for symbol in (SUN, MOON) if symbol not in kinds]
        if len(lacking) == 1 and len(own := _hollow(cells, missed > 0.5)):
            probabilities[own], hidden[own] = (
                np.eye(probabilities.shape[1])[lacking[0]],
                seen.hidden[own],
            )
    assert isinstance(alike.look, Artwork)
    sprites = {}
    for kind, sprite in alike.look.sprites.items():
        names = set(probabilities[(kinds == kind) & (hidden < 0.5)].argmax(axis=1).tolist()) - {0}
        if len(names) == 1:
            name = names.pop()
            sprites[name] = sprite
            # A faint piece that its shape misses still resembles its twins.
            twinned = (
                TWINNED * probabilities[:, 0] * alike.probabilities[:, kind] * (1 - alike.hidden)
            )
            probabilities[:, 0] -= twinned
            probabilities[:, name] += twinned
    look = replace(alike.look, sprites=sprites)
    return Symbols(probabilities, hidden, alike.outliers, alike.styles, look)


def _hollow(cells: Measurements, missed: NDArray[np.bool_]) -> list[int]:
    """An outline or a ring passes for a pen's mark, until it proves to have exact copies."""
    pictures, own = pictures_of(cells), np.flatnonzero(missed).tolist()
    copies = copies_among(pictures.views, pictures.usual, own) if own else []
    return copies if len(copies) >= SEVERAL else []


def _is_named(seen: Tokens) -> bool:
    named = seen.count(Token.SUN) + seen.count(Token.MOON)
    return named >= NAMED * (named + seen.count(Token.PICTURE))


def _by_shape(seen: Tokens) -> Floats:
    """Whatever else a filled cell resembles, on this board it is the nearer of the two."""
    empty, named = seen.probabilities[:, [Token.NOTHING]], seen.probabilities[:, SHAPES]
    named = named + UNNAMED * (1 - empty - named.sum(axis=1, keepdims=True)).clip(1e-6)
    return np.hstack([empty, (1 - empty) * named / named.sum(axis=1, keepdims=True)])
