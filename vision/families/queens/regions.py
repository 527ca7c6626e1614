"""Dividing a board into as many regions as it has rows, by colours and borders.

patch   neighbouring cells that plainly belong together
cost    how unlikely it is that two patches are one region, as a negative logarithm
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.cells.edges import neighbours
from gridglance.vision.image.grid import Floats

Labels = NDArray[np.int_]

# Colours are raised until the board is this bright, since dimming also narrows their differences.
USUAL_BRIGHTNESS, MOST_GAIN = 210, 3
NOISE = 5.0  # RGB distance between cells of one colour, after JPEG
DISTINCT = 3.5 * NOISE  # RGB distance from which two colours are not the same one
MOST_PATCHES = 6  # for each region: a board in more pieces is a chequer or a picture

SHADED = 4.0  # cost: one patch is the other under a pointer, or lit by a hint
APART = 3.0  # cost: two patches of one colour do not touch
COVERED = 5.0  # cost: something lies on a patch and hides its colour
UNLIKE = 14.0  # cost: nothing explains why the colours differ
BORDER = 8.0  # cost of crossing a border; its absence, on a board that has them, saves half as much
CLOSE_CALL = 3.0  # cost by which another division must trail, or its cells are in doubt
# How much more often borders must lie between colours than within them, to count as drawn.
BORDERS_AGREE = 0.5


@dataclass(frozen=True, eq=False)
class Division:
    choices: list[Labels]
    """Each cell's region, likeliest first."""
    doubtful: frozenset[int]
    unexplained: int
    """How many patches had to join a region of quite another colour."""
    colours: int
    """How many different colours the regions have."""


def is_divided(colours: Floats, walls: Floats) -> bool:
    """Whether the board is in about as many pieces as Queens has. It takes no network to tell."""
    size = _size(colours)
    return bool(size <= _patches(_brightened(colours), walls)[0].max() + 1 <= MOST_PATCHES * size)


def divide(colours: Floats, walls: Floats, hidden: Floats) -> Division:
    """`walls` is the probability of a border for each pair of `neighbours`."""
    size, colours = _size(colours), _brightened(colours)
    pairs, (patches, bordered) = neighbours(size), _patches(colours, walls)
    if patches.max() + 1 < size:
        patches = np.arange(len(colours))
    members = np.eye(patches.max() + 1)[patches].T
    areas = members.sum(axis=1)
    means = members @ colours / areas[:, None]
    first, second = members[:, pairs[:, 0]], members[:, pairs[:, 1]]
    contact, border = (_both_ways(first * each @ second.T) for each in (1, walls))
    costs = _colour_costs(means, areas, members @ hidden / areas, contact > 0)
    if bordered:
        crossing = BORDER * (1.5 * border / contact.clip(1) - 0.5)
        costs += np.where(contact > 0, crossing, BORDER / 2)
    return _cheapest(costs, patches, means, size)


def _size(colours: Floats) -> int:
    return math.isqrt(len(colours))


def _brightened(colours: Floats) -> Floats:
    brightness = float(np.quantile(colours.max(axis=1), 0.7))
    return colours * float(np.clip(USUAL_BRIGHTNESS / (brightness + 1), 1, MOST_GAIN))


def _patches(colours: Floats, walls: Floats) -> tuple[Labels, bool]:
    """Each cell's patch, and whether the board has borders."""
    pairs = neighbours(_size(colours))
    steps = np.linalg.norm(colours[pairs[:, 0]] - colours[pairs[:, 1]], axis=1)
    bordered = _has_borders(steps > DISTINCT, walls, _size(colours))
    open_ = (steps < NOISE) & ~(bordered & (walls > 0.5))
    return _joined(len(colours), pairs[open_].tolist()), bordered


def _has_borders(between_colours: NDArray[np.bool_], walls: Floats, size: int) -> bool:
    if between_colours.sum() < size:
        return True
    within = walls[~between_colours]
    return bool(len(within) and walls[between_colours].mean() - within.mean() > BORDERS_AGREE)


def _both_ways(counts: Floats) -> Floats:
    return counts + counts.T


def _joined(count: int, links: Iterable[tuple[int, int]]) -> Labels:
    """Numbers from 0, alike for those of `count` things that the links connect."""
    labels = np.arange(count)
    for first, second in links:
        labels[labels == labels[second]] = labels[first]
    return np.unique(labels, return_inverse=True)[1]


def _colour_costs(
    means: Floats, areas: Floats, hidden: Floats, touching: NDArray[np.bool_]
) -> Floats:
    distance = np.linalg.norm(means[:, None] - means, axis=2)
    alike = np.square(distance / NOISE) / 2
    off_shade = np.minimum(_off_shade(means), _off_shade((255 - means).clip(0)) + NOISE)
    smaller = np.log(np.minimum.outer(areas, areas))
    accounts = [
        alike,
        SHADED + smaller + np.square(off_shade / NOISE) / 2,
        COVERED - np.log(np.maximum.outer(hidden, hidden) ** 3 + 1e-9),
        UNLIKE + smaller + distance / 100,
    ]
    return np.asarray(np.where(touching, np.min(accounts, axis=0), alike + APART))


def _off_shade(colours: Floats) -> Floats:
    """For each two colours, how far the darker lies from every shade of the lighter."""
    lengths = np.square(colours).sum(axis=1)
    along = np.square(colours @ colours.T) / (np.maximum.outer(lengths, lengths) + 1)
    return np.asarray(np.sqrt((np.minimum.outer(lengths, lengths) - along).clip(0)))


def _cheapest(costs: Floats, patches: Labels, means: Floats, size: int) -> Division:
    """The cheapest links that leave `size` regions, and what swapping any one of them gives."""
    count = len(costs)
    links: list[tuple[int, int]] = []
    regions = np.arange(count)
    while len(links) < count - size:
        links.append(_cheapest_link(costs, regions[:, None] != regions))
        regions[regions == regions[links[-1][1]]] = regions[links[-1][0]]

    rivals, doubtful = [], np.zeros(count, bool)
    for link in links[-size:]:
        others = [other for other in links if other != link]
        parts = _joined(count, others)
        halves = sorted((parts == parts[end] for end in link), key=lambda half: half[patches].sum())
        doubtful |= halves[0] & (costs[link] >= UNLIKE - BORDER / 2)
        whole = halves[0] | halves[1]
        swap = _cheapest_link(costs, (parts[:, None] != parts) & ~np.outer(whole, whole))
        if (extra := costs[swap] - costs[link]) < CLOSE_CALL:
            rivals.append((extra, _joined(count, [*others, swap])[patches]))
            moved = min((parts == parts[end] for end in swap), key=lambda it: it[patches].sum())
            doubtful |= halves[0] | moved
    rivals.sort(key=lambda rival: rival[0])

    cells = regions[patches]
    usual = np.array([np.median(means[patches][cells == at], axis=0) for at in np.unique(cells)])
    repeats = np.tril(np.linalg.norm(usual[:, None] - usual, axis=2) < DISTINCT, -1).any(axis=1)
    return Division(
        [cells, *(labels for _, labels in rivals)],
        frozenset(np.flatnonzero(doubtful[patches]).tolist()),
        sum(costs[link] >= UNLIKE for link in links),
        size - int(repeats.sum()),
    )


def _cheapest_link(costs: Floats, allowed: NDArray[np.bool_]) -> tuple[int, int]:
    return divmod(int(np.where(allowed, costs, np.inf).argmin()), len(costs))
