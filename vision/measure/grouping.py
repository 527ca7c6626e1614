"""Putting pictures that look alike into groups, whatever they show."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.covered_pictures import (
    PLAIN_GLIMPSE,
    exactness,
    glimpsed,
    unlike_the_plainest,
)
from gridglance.vision.measure.pictures import Groups, Pictures
from gridglance.vision.nets.runner import sigmoid

Breaks = Callable[[list[int]], float]
"""The share of these cells that would break a family's rules if they held one symbol."""

# Distances. Groups nearer than the first are one picture and groups past the second are two;
# between them, the board's own clearest step decides.
SURELY_SAME, SURELY_DIFFERENT = 0.04, 0.4
TWINS = 0.15  # up to here, two clear pictures may be odd copies of one
SPOILT_TWINS = 0.3  # and up to here, if something lies on one of them
EMBEDDING_NOISE = 0.025
EXPECTED_COUNT_BONUS = 3  # how much clearer a step must be to beat the puzzle's number of symbols
ONE_SHORT_BONUS = 2  # a puzzle with one solution may show all of its symbols but one
CONTRADICTION = 10  # how much clearer it must be to join pictures whose edges differ
CLEARLY_FILLED, MAYBE_FILLED, CLEARLY_EMPTY, TWIN_EVIDENCE = 3, -1.5, 4, 2.5  # log-odds
MIDDLE = slice(18, 38)  # of a view: the part that no neighbour reaches
AS_USUAL = 9  # grey levels from the usual view: a tile's grain and compression stay below
FEWEST_AS_USUAL = 0.3  # of the cells; no fruit and no symbol of a Sudoku is so common
FEWEST_PLACEHOLDERS = 0.38  # of the cells; a match-3 board's commonest piece stays below
# Shares of pictures that clash: a player's slips stay below the first, and plates pass the second.
ORDERLY, UNRULY = 0.2, 0.45
FEWEST_UNRULY = 6  # cells


def group_alike(pictures: Pictures, cells: list[int], expected: int | None) -> Groups:
    """The plain pictures make the groups. The others join one, or else make their own."""
    if not cells:
        return []
    bar = min(0.5, float(np.median(pictures.plain[cells])))
    plain = [cell for cell in cells if pictures.plain[cell] >= bar]
    groups = _clearest(pictures, plain, expected)
    centres, left = np.array([pictures.centre(group) for group in groups]), list[int]()
    for cell in sorted({*cells} - {*plain}):
        distances = 1 - centres @ pictures.embedding[cell]
        (groups[distances.argmin()] if distances.min() < SPOILT_TWINS else left).append(cell)
    return groups + (_clearest(pictures, left, None) if left else [])


def parted_by_colour(pictures: Pictures, groups: Groups) -> Groups:
    """The network minds shape more than colour, so one shape in two colours may be one group."""
    odd = [cell for group in groups for cell in unlike_the_plainest(pictures, group)]
    rest = [[cell for cell in group if cell not in odd] for group in groups]
    return rest + group_alike(pictures, odd, None)


def among_the_others(pictures: Pictures) -> Pictures:
    """Judge `filled` again with the whole board in view, which the network never has."""
    filled = pictures.filled.clip(1e-6, 1 - 1e-6)
    logits = np.log(filled / (1 - filled))
    blank = _blank_tiles(pictures, logits)
    clear = (logits > CLEARLY_FILLED) & ~_are_twins(pictures, blank & (logits > 0))
    # Two cells that may be filled, and are the very same, bear each other out.
    maybe = (logits > MAYBE_FILLED) & ~_are_twins(pictures, blank & (logits > MAYBE_FILLED))
    copies = (1 - pictures.embedding @ pictures.embedding[maybe].T < TWINS / 2).sum(axis=1)
    clear |= maybe & (copies > 1) & (copies < FEWEST_AS_USUAL * len(copies))
    twinned = _are_twins(pictures, clear) & ~blank
    if clear.any() and (~twinned).mean() > FEWEST_AS_USUAL:
        # Ornate tiles make every blank cell look a little filled.
        ornament = float(np.median(logits[blank if blank.any() else ~twinned]))
        logits[~twinned] -= max(ornament + CLEARLY_EMPTY, 0)
    # A faint picture has clear twins, and a knot in the wood has none.
    logits += TWIN_EVIDENCE * (twinned & (logits > -CLEARLY_FILLED))
    return _without_placeholders(replace(pictures, filled=sigmoid(logits)))


def without_unruly(pictures: Pictures, expected: int, breaks: Breaks) -> Pictures:
    """A common picture that ignores the rules, where enough others keep them, is no symbol.

    With exact copies it is the game's own plate or stamp; without, scribbles that may hide one.
    """
    shown = np.flatnonzero((pictures.filled > 0.5) & (pictures.hidden < 0.5)).tolist()
    groups = [group for group in group_alike(pictures, shown, None) if len(group) > 1]
    unruly = [group for group in groups if len(group) >= FEWEST_UNRULY and breaks(group) > UNRULY]
    others = [group for group in groups if group not in unruly]
    sizes = list(map(len, others))
    if (
        not unruly
        or len(others) < expected
        or np.average([*map(breaks, others)], weights=sizes) > ORDERLY
    ):
        return pictures
    filled, hidden = pictures.filled.copy(), pictures.hidden.copy()
    for group in unruly:
        filled[group] = 0
        if exactness(pictures, group) < 1:
            hidden[group] = 1
    return replace(pictures, filled=filled, hidden=hidden)


def _are_twins(pictures: Pictures, of: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray((1 - pictures.embedding @ pictures.embedding[of].T < TWINS).any(axis=1))


def _blank_tiles(pictures: Pictures, logits: Floats) -> NDArray[np.bool_]:
    """The cells that look just as is usual, unless that is one of only two or three pictures."""
    changes = pictures.views[:, MIDDLE, MIDDLE] - pictures.usual[MIDDLE, MIDDLE].astype(np.float32)
    usual = np.asarray(np.abs(changes).mean(axis=(1, 2, 3)) < AS_USUAL)
    if usual.mean() < FEWEST_AS_USUAL:
        return np.zeros_like(usual)
    if np.median(logits[usual]) < CLEARLY_FILLED:
        return usual
    others = np.flatnonzero((logits > CLEARLY_FILLED) & ~_are_twins(pictures, usual)).tolist()
    return usual if len(group_alike(pictures, others, None)) > 2 else np.zeros_like(usual)


def _without_placeholders(pictures: Pictures) -> Pictures:
    """Where blank tiles bear an emblem, one picture is far too common."""
    count, shown = len(pictures.filled), np.flatnonzero(pictures.filled > 0.2).tolist()
    if len(shown) < (1 - FEWEST_PLACEHOLDERS / 2) * count:
        return pictures
    groups = group_alike(pictures, shown, None)
    commonest = max(groups, key=len)
    if sum(len(group) > 1 for group in groups) < 4 or len(commonest) < FEWEST_PLACEHOLDERS * count:
        return pictures
    return replace(pictures, filled=pictures.filled * ~np.isin(range(count), commonest))


def _clearest(pictures: Pictures, cells: list[int], expected: int | None) -> Groups:
    """Stop merging where the next step is clearly longer."""
    distances, groupings = zip(*_merges(pictures, cells), strict=True)

    @cache
    def first_misjoin() -> int:
        steps = (
            step
            for step, distance in enumerate(distances)
            if SURELY_SAME < distance < SURELY_DIFFERENT
        )
        misjoins = (k for k in steps if _parts_differ(pictures, groupings[k - 1], groupings[k]))
        return next(misjoins, len(distances))

    def clarity(step: int) -> float:
        inside, between = distances[step], (*distances, SURELY_DIFFERENT)[step + 1]
        if between < SURELY_SAME or inside > SURELY_DIFFERENT:
            return -inside if between >= SURELY_SAME else -2
        groups = groupings[step]
        ratio = float(min(between, SURELY_DIFFERENT) / (inside + EMBEDDING_NOISE))
        common = sum(len(group) > 1 for group in groups)
        if expected and common < expected and step >= first_misjoin():
            ratio /= CONTRADICTION
        # Lone pictures may be clutter, so no merging is rewarded for making room for them.
        if expected and common <= expected <= len(groups):
            return ratio * EXPECTED_COUNT_BONUS
        return ratio * (ONE_SHORT_BONUS if len(groups) + 1 == expected else 1)

    return list(groupings[max(range(len(groupings)), key=clarity)])


def _parts_differ(pictures: Pictures, before: Groups, after: Groups) -> bool:
    """Whether two groups were joined that each have copies, yet share few edges."""
    parts = [group for group in before if group not in after]
    return min(map(len, parts)) > 1 and share_few_edges(pictures, *parts)


def share_few_edges(pictures: Pictures, first: list[int], second: list[int]) -> bool:
    """Pixels tell apart two pictures that the network finds alike."""
    models = [max(part, key=lambda cell: pictures.plain[cell]) for part in (first, second)]
    return bool(glimpsed(pictures, models, models)[[0, 1], [1, 0]].max() < PLAIN_GLIMPSE)


def _merges(pictures: Pictures, cells: list[int]) -> Iterator[tuple[float, Groups]]:
    """Join the two nearest groups again and again: each grouping, with the distance bridged."""
    groups, means = [[cell] for cell in cells], pictures.embedding[cells]
    yield 0, groups
    while len(groups) > 1:
        cosines = np.triu(means @ means.T + 2, 1) - 2
        first, second = divmod(int(cosines.argmax()), len(groups))
        joined = groups[first] + groups[second]
        groups = [joined if k == first else group for k, group in enumerate(groups) if k != second]
        means = np.delete(means, second, axis=0)
        means[first] = pictures.embedding[joined].mean(axis=0)
        yield 1 - float(cosines[first, second]), groups
