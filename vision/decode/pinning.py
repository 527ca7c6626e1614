"""The player's corrections, as variables that are no longer free."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

import numpy as np

from gridglance.solver import GridglanceError, Markings
from gridglance.solver.families import family_named
from gridglance.vision.options import Corrections
from gridglance.vision.reading import MAY_HIDE, TRUSTED, Artwork, Evidence, MarkingChoice, Symbols


def with_markings(evidence: Evidence, markings: Markings, marked: frozenset[int]) -> Evidence:
    """`marked` are the cells that the player has spoken of; with none, they have seen them all."""
    doubtful = evidence.doubtful_markings - marked if marked else frozenset()
    choices = (MarkingChoice(0, markings),)
    return replace(
        evidence, markings=choices, doubtful_markings=doubtful, unread=None, unexplained=None
    )


def with_markings_that_fit(evidence: Evidence, markings: Markings) -> Evidence:
    """They are of one family and size, while the search tries rival grids of others."""
    with suppress(GridglanceError):
        family_named(evidence.family).rules(evidence.candidate.grid.size, markings)
        return with_markings(evidence, markings, frozenset())
    return evidence


def renamed(symbols: Symbols, corrections: Corrections) -> tuple[Symbols, dict[int, int]]:
    """Naming a clear picture names all its copies, and whatever had that name takes its old one.

    Also returns each corrected cell's symbol, which a later name for its picture outdates.
    """
    look, probabilities = symbols.look, symbols.probabilities
    if not isinstance(look, Artwork):
        return symbols, dict(corrections.symbols)
    names, pictures = list(range(probabilities.shape[1])), {}
    for cell, name in corrections.symbols.items():
        picture = int(probabilities[cell].argmax())
        is_clear = probabilities[cell, picture] >= TRUSTED and symbols.hidden[cell] <= MAY_HIDE
        if is_clear and picture and 0 < name < len(names) and cell not in corrections.alone:
            other = names.index(name)
            names[other], names[picture], pictures[cell] = names[picture], name, picture
    sprites = {names[picture]: sprite for picture, sprite in look.sprites.items()}
    probabilities = probabilities[:, np.argsort(names)]
    told = {**corrections.symbols, **{cell: names[picture] for cell, picture in pictures.items()}}
    return replace(symbols, probabilities=probabilities, look=replace(look, sprites=sprites)), told


def pinned(symbols: Symbols, told: dict[int, int]) -> Symbols:
    lacking = max(told.values(), default=0) + 1 - symbols.probabilities.shape[1]
    probabilities = np.pad(symbols.probabilities, ((0, 0), (0, max(lacking, 0))))
    hidden, outliers = symbols.hidden.copy(), symbols.outliers.copy()
    for cell, symbol in told.items():
        probabilities[cell] = np.arange(probabilities.shape[1]) == symbol
        hidden[cell] = outliers[cell] = 0
    return replace(symbols, probabilities=probabilities, hidden=hidden, outliers=outliers)
