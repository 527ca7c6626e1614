"""Dividing a board into as many regions as it has rows, by colours and borders.

patch   neighbouring cells that plainly belong together
link    two patches taken to be of one region
cost    how unlikely it is that two patches are one region, as a negative logarithm
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.edges import neighbours
from gridglance.vision.measure.partitions import joined

Labels = NDArray[np.int_]
Link = tuple[int, int]

# Colours are raised until the board is this bright, since dimming also narrows their differences.
USUAL_BRIGHTNESS, MOST_GAIN = 210, 3
NOISE = 5.0  # RGB distance between cells of one colour, after JPEG
DISTINCT = 3.5 * NOISE  # RGB distance from which two colours are not the same one

SHADED = 4.0  # cost: one patch is the other under a pointer, or lit by a hint
APART = 3.0  # cost: two patches of one colour do not touch
COVERED = 5.0  # cost: something lies on a patch and hides its colour
UNLIKE = 14.0  # cost: nothing explains why the colours differ
FAR = 150  # RGB distance that adds 1 to that, so that the nearest colour is the first guess
BORDER = 8.0  # cost of crossing a border; its absence, on a board that has them, saves half as much
PLAUSIBLE = UNLIKE - BORDER / 2  # cost from which a link is in doubt though it has no rival
MOST_SCATTERED = 0.3  # further pieces of regions, for each cell: a match-3 board has twice as many
MOST_SWAPS = 30  # for each link, which bounds the time on a picture that is no board
MOST_RIVALS = 8  # other divisions that the solver is asked about
CLOSE_CALL = 3.0  # cost by which another division must trail, or its cells are in doubt
# How much more often borders must lie between colours than within them, to count as drawn.
BORDERS_AGREE = 0.5


@dataclass(frozen=True, eq=False)
class Division:
    choices: list[tuple[float, Labels]]
    """A cost and each cell's region, likeliest first."""
    doubtful: frozenset[int]
    misfit: float
    """0 if the colours or the borders make the regions by themselves, and 1 for a patchwork."""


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

    links = _cheapest_links(costs, size)
    regions = joined(len(costs), links)[patches]
    swaps = [
        swap for link in links[-size:] for swap in islice(_swaps(costs, links, link), MOST_SWAPS)
    ]
    rivals = [(cost, labels[patches]) for cost, labels in sorted(swaps, key=lambda swap: swap[0])]
    plain = [link for link in links if costs[link] < PLAUSIBLE]
    others = [*(labels for _, labels in rivals), joined(len(costs), plain)[patches]]
    doubtful = np.any([_moved(regions, other) for other in others], axis=0)
    # A region may lie in several pieces of just one colour, though few of them in many.
    pieces = [(a, b) for a, b in links if not contact[a, b] and math.dist(*means[[a, b]]) < NOISE]
    tints = np.array([colours[regions == region].mean(axis=0) for region in range(size)])
    repeated = np.triu(np.linalg.norm(tints[:, None] - tints, axis=2) < NOISE, 1).any(axis=0).mean()
    strained = [costs[link] for link in links if link not in pieces]
    return Division(
        [(0, regions), *rivals[:MOST_RIVALS]],
        frozenset(np.flatnonzero(doubtful).tolist()),
        sum((cost >= APART) / 3 + (cost >= UNLIKE) for cost in strained) / size
        + max(len(pieces) / MOST_SCATTERED / size**2 - 1, 0)
        # With no borders, only a colour of its own makes a region.
        + 2 * float(repeated) * (not bordered),
    )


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
    return joined(len(colours), pairs[open_].tolist()), bordered


def _has_borders(between_colours: NDArray[np.bool_], walls: Floats, size: int) -> bool:
    if between_colours.sum() < size:
        return True
    within = walls[~between_colours]
    return bool(len(within) and walls[between_colours].mean() - within.mean() > BORDERS_AGREE)


def _both_ways(counts: Floats) -> Floats:
    return counts + counts.T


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
        UNLIKE + smaller + distance / FAR,
    ]
    return np.asarray(np.where(touching, np.min(accounts, axis=0), alike + APART))


def _off_shade(colours: Floats) -> Floats:
    """For each two colours, how far the darker lies from every shade of the lighter."""
    lengths = np.square(colours).sum(axis=1)
    along = np.square(colours @ colours.T) / (np.maximum.outer(lengths, lengths) + 1)
    return np.asarray(np.sqrt((np.minimum.outer(lengths, lengths) - along).clip(0)))


def _cheapest_links(costs: Floats, size: int) -> list[Link]:
    """The cheapest links that leave `size` regions, cheapest first."""
    links: list[Link] = []
    regions = np.arange(len(costs))
    while len(links) < len(costs) - size:
        first, second = _cheapest(np.where(regions[:, None] != regions, costs, np.inf))
        links.append((first, second))
        regions[regions == regions[second]] = regions[first]
    return links


def _cheapest(costs: Floats) -> Link:
    return divmod(int(costs.argmin()), len(costs))


def _swaps(costs: Floats, links: list[Link], link: Link) -> Iterator[tuple[float, Labels]]:
    """The regions that are nearly as cheap with another link for this one, and the extra cost."""
    others = [other for other in links if other != link]
    parts = joined(len(costs), others)
    left, tried = np.where(parts[:, None] != parts, costs, np.inf), link
    while True:
        ends = np.isin(parts, parts[list(tried)])
        left[np.outer(ends, ends)] = np.inf
        tried = _cheapest(left)
        if left[tried] >= costs[link] + CLOSE_CALL:
            return
        yield float(left[tried] - costs[link]), joined(len(costs), [*others, tried])


def _moved(regions: Labels, others: Labels) -> NDArray[np.bool_]:
    """The cells that two divisions disagree on: the lesser part of each region that is split."""
    shared = np.zeros((regions.max() + 1, others.max() + 1), int)
    np.add.at(shared, (regions, others), 1)
    moved = (shared.argmax(axis=1)[regions] != others) | (shared.argmax(axis=0)[others] != regions)
    return np.asarray(moved)
