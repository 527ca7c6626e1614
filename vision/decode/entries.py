"""The ways in which style divides a board's symbols into givens and the player's entries."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations, tee

import numpy as np
from numpy.typing import NDArray

from gridglance.solver import Board
from gridglance.vision.decode.scorer import likely_divisions, tiles_of, unusual_tints
from gridglance.vision.image.colour import lab
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Styles

FAINTEST_DIVISION = 0.003  # probability
SWAPPED, FEWEST_GIVENS = 0.03, 0.2  # a probability, and a share of the cells
OPEN_TO_RULES = 4.5  # log-odds: a symbol whose style is clearer than this is never moved across
MOST_OPEN = 8  # cells
MOST_MOVED = 2
MOST_TRIALS = 24
# What sets one symbol apart: CIELAB units of ink and paper, a log ratio of size, a pen, and a tile.
VISIBLE = 7, 4, 0.16, 0.5, 4
THIRD_INK = 4  # such steps
PRINTED = 0.05  # probability of a pen, which type stays below unless its font imitates one
PENNED = 3  # log-odds that handwriting among print is an entry, at least
LONE_COST = 0.5  # one symbol that stands apart is more often the selected one than an entry
ODD_GIVEN_COST = 2.5  # at most: a given in mid-animation may look like anything
UNSEEN = -2  # log-odds that a symbol whose style does not show is an entry
TOLD = 30  # log-odds of the player's own word


Division = tuple[float, frozenset[int]]
"""A cost, and the entries."""


@dataclass(frozen=True, eq=False)
class Divisions:
    styles: Styles
    told: Mapping[int, bool]
    """Whose some symbols are, where that is known otherwise."""
    _known: dict[bytes, Iterator[Division]] = field(default_factory=dict)

    def of(self, board: Board) -> Iterator[Division]:
        """Cheapest first. Style is the same for all readings that fill the same cells."""
        filled = np.flatnonzero(board.cells).tobytes()
        known = self._known.get(filled) or _from_zero(_divisions(board, self.styles, self.told))
        self._known[filled], divisions = tee(known)
        return divisions


def _from_zero(divisions: Iterator[Division]) -> Iterator[Division]:
    least, entered = next(divisions, (0, frozenset()))
    yield 0, entered
    yield from ((cost - least, entered) for cost, entered in divisions)


def _divisions(board: Board, styles: Styles, told: Mapping[int, bool]) -> Iterator[Division]:
    filled = np.flatnonzero(board.cells)
    if not (styles.weights[filled] > 0).any():
        return
    chances, logits = likely_divisions(board, styles)
    # Which of two styles is the givens' is a matter of custom, of which no scorer can be sure.
    chances = np.append(chances, SWAPPED * chances.max())
    traits = _traits(styles)
    logits = np.vstack([logits, _swapped(logits[chances.argmax()], traits, filled)])
    if (logits[-1, filled] < 0).sum() < FEWEST_GIVENS * len(board.cells):
        chances[-1] = 0
    if styles.by_hand is not None and np.quantile(styles.by_hand[filled], 0.25) < PRINTED:
        penned = _penned(styles.by_hand > 0.5, traits, filled, logits[chances.argmax()] < 0)
        logits[:, penned] = logits[:, penned].clip(PENNED)
    logits[:, styles.weights == 0] = UNSEEN
    for cell, is_entry in told.items():
        logits[:, cell] = TOLD if is_entry else -TOLD
    logits = logits[:, filled]
    choices = np.array(sorted({(False,) * len(filled), *_choices(chances, logits)}))
    each = np.logaddexp(0, np.where(choices[:, None], -logits, logits)).sum(axis=2)
    costs = -np.logaddexp.reduce(np.log(chances + 1e-9) - each, axis=1)
    costs += LONE_COST * (choices.sum(axis=1) == 1)
    if choices[costs.argmin()].sum() <= MOST_MOVED and not any(told.values()):
        costs[0] = min(costs[0], costs.min() + ODD_GIVEN_COST)

    seen = styles.weights[filled] > 0
    for choice in np.argsort(costs)[:MOST_TRIALS]:
        entered = frozenset(filled[choices[choice]].tolist())
        is_told = any(told.get(cell) for cell in entered)
        if is_told or _stand_apart(traits[filled[seen]], choices[choice, seen]):
            yield float(costs[choice]), entered


def _choices(chances: Floats, logits: Floats) -> Iterator[tuple[bool, ...]]:
    """Each division as it is, and with a few of its least clear symbols on the other side."""
    for own in logits[chances > FAINTEST_DIVISION]:
        unclear = [k for k in np.argsort(np.abs(own))[:MOST_OPEN] if abs(own[k]) < OPEN_TO_RULES]
        for count in range(MOST_MOVED + 1):
            for moved in combinations(unclear, count):
                choice = own > 0
                choice[list(moved)] ^= True
                yield tuple(choice.tolist())


def _penned(
    scrawled: NDArray[np.bool_], traits: Floats, filled: NDArray[np.int_], given: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Blurred or outlined type can pass for handwriting, but has the givens' ink and size."""
    typed = filled[~scrawled[filled]]
    printed = np.median(traits[typed[given[typed]] if given[typed].any() else typed], axis=0)
    gaps = np.linalg.norm((traits - printed)[:, [0, 2]], axis=2).max(axis=1)
    own = gaps[filled[scrawled[filled]]]
    return np.asarray(scrawled & (gaps > 0.5) & bool(len(own) and np.median(own) > 1.2))


def _swapped(logits: Floats, traits: Floats, filled: NDArray[np.int_]) -> Floats:
    """The entries as givens, but for those in a third ink, as mistakes are."""
    entries = filled[logits[filled] > 0]
    if not len(entries):
        return -logits
    gaps = np.linalg.norm(traits[:, 0] - np.median(traits[entries, 0], axis=0), axis=1)
    return np.where(gaps > THIRD_INK, np.abs(logits), -logits)


def _traits(styles: Styles) -> Floats:
    """(cells, 5, 3): ink, paper, size, pen and tile, each in steps that just show."""
    zeros = np.zeros(len(styles.weights))
    heights = styles.weights if styles.heights is None else styles.heights
    sizes = np.log(np.column_stack([styles.weights, heights, zeros]) + 1e-3)
    pens = np.column_stack([zeros if styles.by_hand is None else styles.by_hand, zeros, zeros])
    tints = unusual_tints(*tiles_of(styles), styles.weights > 0)
    traits = np.stack([lab(styles.inks), lab(styles.papers), sizes, pens, tints], axis=1)
    return np.asarray(traits / np.array(VISIBLE)[:, None])


def _stand_apart(traits: Floats, entered: NDArray[np.bool_]) -> bool:
    """Without this, a misread symbol that breaks the rules could be put down to the player."""
    if entered.all() or not entered.any():
        return True
    gaps = np.linalg.norm(traits[entered] - np.median(traits[~entered], axis=0), axis=2)
    # One symbol strays by chance further than the median of many does.
    return bool(np.median(gaps.max(axis=1)) > (1 + 1 / entered.sum()) / 2)
