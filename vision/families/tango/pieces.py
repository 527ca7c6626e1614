"""Which cells hold a sun and which a moon, or the two pictures that stand for them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.pictured import pictured
from gridglance.vision.cells.tokens import Token, Tokens, tokens
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Artwork, Symbols

SUN, MOON = 1, 2
NAMED = 0.8  # of the pieces: so many must be plain suns and moons for their shapes to decide
SEEN = 0.7  # cells that can be expected to show a symbol, from which the board has one


def shows_sun_and_moon(seen: Tokens) -> bool:
    return _is_named(seen) and min(seen.count(Token.SUN), seen.count(Token.MOON)) > SEEN


def pieces(cells: Cells) -> Symbols | None:
    """None if the board has more than two kinds of picture."""
    seen, alike = cells.measure(tokens), pictured(cells, MOON)
    kinds = np.array(alike.likeliest)
    # Two round pictures would both pass for suns, so likeness decides unless both shapes show.
    if shows_sun_and_moon(seen) or (_is_named(seen) and kinds.max() < MOON):
        odds, hidden = _by_shape(seen), seen.hidden
    elif alike.odds.shape[1] == MOON + 1:
        lean = seen.odds[:, Token.SUN] - seen.odds[:, Token.MOON]
        swapped = lean[kinds == MOON].sum() > lean[kinds == SUN].sum() + SEEN
        odds = alike.odds[:, [0, MOON, SUN]] if swapped else alike.odds
        hidden = np.maximum(seen.hidden, alike.hidden)
    else:
        return None
    assert isinstance(alike.look, Artwork)
    sprites = {}
    for kind, sprite in alike.look.sprites.items():
        names = set(odds[(kinds == kind) & (hidden < 0.5)].argmax(axis=1).tolist())
        if names in ({SUN}, {MOON}):
            sprites[names.pop()] = sprite
    look = replace(alike.look, sprites=sprites)
    return Symbols(odds, hidden, np.zeros(len(odds)), alike.styles, look)


def _is_named(seen: Tokens) -> bool:
    named = seen.count(Token.SUN) + seen.count(Token.MOON)
    return named >= NAMED * (named + seen.count(Token.PICTURE))


def _by_shape(seen: Tokens) -> Floats:
    odds = seen.odds[:, [Token.NOTHING, Token.SUN, Token.MOON]]
    return np.asarray(odds + (1 - odds.sum(axis=1, keepdims=True)) / odds.shape[1])
