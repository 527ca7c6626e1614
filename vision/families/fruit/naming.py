"""Taking groups of pictures as the four fruits, and naming them by colour templates."""

from __future__ import annotations

from itertools import permutations

import cv2
import numpy as np

from gridglance.solver.families.fruit import FRUIT
from gridglance.solver.model.board import Board, find_clashes
from gridglance.vision.cells.pictures import Groups, Pictures, group_alike, without_strays
from gridglance.vision.image.grid import Floats

# For apple, grape, banana and melon: each usual hue and its spread in degrees, and how usual it is.
TEMPLATES = (
    ((2, 16, 1.0), (90, 25, 0.35)),
    ((275, 35, 1.0), (325, 20, 0.9), (85, 25, 0.15)),
    ((49, 10, 1.0),),
    ((88, 28, 1.0), (30, 12, 0.6), (55, 12, 0.4)),
)
# A fruit's usual share of the circle about it: a yellow melon is still rounder than a banana.
ROUNDNESS = (0.8, 0.65, 0.42, 0.78)
ROUNDNESS_WEIGHT = 1.0

MOST_CLASHES_IN_PLAY = 0.25  # of the symbols; a match-3 board has far more


def as_four_fruits(pictures: Pictures, groups: Groups) -> tuple[Pictures, Groups]:
    """Regroup a board that is not playable as first grouped, if another way is."""
    if len(groups) <= FRUIT.symbols and not _clashing_share(groups):
        return pictures, groups
    # Faded or tilted copies can split one fruit in two.
    choices = [(pictures, group_alike(pictures, FRUIT.symbols, forced=True))]
    # A stray may have crowded out a fruit.
    if others := without_strays(pictures, groups):
        choices.append((others, group_alike(others, FRUIT.symbols, forced=False)))
    whole = [choice for choice in choices if len(choice[1]) == FRUIT.symbols]
    playable = [choice for choice in whole if _clashing_share(choice[1]) < MOST_CLASHES_IN_PLAY]
    return min(playable, key=lambda choice: _clashing_share(choice[1]), default=(pictures, groups))


def _clashing_share(groups: Groups) -> float:
    symbols = {cell: symbol for symbol, group in enumerate(groups, 1) for cell in group}
    board = Board(FRUIT, tuple(symbols.get(cell, 0) for cell in range(FRUIT.cell_count)))
    return len(find_clashes(board)) / max(len(symbols), 1)


def _templates() -> Floats:
    hues = np.arange(360)
    bumps = [
        [
            usual * np.exp(-0.5 * (((hues - hue + 180) % 360 - 180) / spread) ** 2)
            for hue, spread, usual in fruit
        ]
        for fruit in TEMPLATES
    ]
    return np.array([np.max(fruit, axis=0) for fruit in bumps], np.float32)


def _roundness(mask: Floats) -> float:
    shape = np.argwhere(mask >= mask.max() / 2)
    _, radius = cv2.minEnclosingCircle(shape.astype(np.float32))
    return len(shape) / (np.pi * (radius + 0.5) ** 2)


def _fits(pictures: Pictures, group: list[int]) -> Floats:
    """How well one group matches each fruit."""
    pixels = pictures.cells[group].reshape(1, -1, 3).astype(np.float32)
    hue, saturation, value = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV))[0].T
    weights = pictures.masks[group].ravel() ** 4 * saturation * value
    histogram = np.bincount(hue.astype(int) % 360, weights, 360) / (weights.sum() + 1e-6)
    roundness = np.median([_roundness(mask) for mask in pictures.masks[group]])
    return np.asarray(
        _templates() @ histogram - ROUNDNESS_WEIGHT * abs(roundness - np.array(ROUNDNESS))
    )


def name_fruit(pictures: Pictures, groups: Groups) -> list[int]:
    """A different fruit, 1 to 4, for each group: the pairing that fits best as a whole."""
    fits = [_fits(pictures, group) for group in groups]
    pairings = permutations(range(len(TEMPLATES)), len(groups))
    best = max(
        pairings, key=lambda fruits: sum(fit[k] for fit, k in zip(fits, fruits, strict=True))
    )
    return [fruit + 1 for fruit in best]
