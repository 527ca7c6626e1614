"""Which groups of pictures are the puzzle's symbols, and which symbol each one is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.covered_pictures import exactness
from gridglance.vision.measure.grouping import (
    SPOILT_TWINS,
    TWINS,
    group_alike,
    parted_by_colour,
    share_few_edges,
)
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.pictures import Groups, Pictures
from gridglance.vision.measure.tray import is_in_tray

Fits = Callable[[Pictures, list[int]], Floats]
"""How much a group resembles each of a family's symbols: about 1 at best, and 0 not at all."""

# All in log-odds, for or against a group's being a symbol.
BY_SIGHT = 3  # at most, from how plainly its best picture shows
EACH_COPY = 4  # for each doubling of its plain pictures, up to SEVERAL
ALONE_AMONG_MANY = -2  # for a lone picture where the other symbols show several times
AMONG_FEW = 2  # on a board so sparse that lone pictures are the rule
BY_TEMPLATE = 2.5  # at most, from its colour and shape
BY_TRAY = 4
VOUCHED = 20  # by a learnt look
BY_HAND = -7  # at most, where there is no room for all and its copies are not exact
NEAR_ANOTHER = -30  # at most, where there is no room for both it and a near twin
SETTLED = 5  # beyond this either way, the tray is not searched
LEAST_BELIEF = -4  # above this, a free symbol is offered to it, and the rules may take it up

MOST_SOUGHT = 4  # groups beyond the puzzle's symbols; with more, the tray could not sort them out
BUSY = 0.5  # the probability of being marked that a clean picture of many parts can reach
RESEMBLES = 0.2  # the fit from which a group looks like a symbol at all
NEARLY_FULL = 0.9  # of the cells, as on a match-3 board, which has no room for stamps
SEVERAL = 3  # copies
CONFUSABLE = 0.18  # the distance below which two symbols must differ by their edges too


@dataclass(frozen=True, eq=False)
class Cluster:
    symbol: int
    cells: list[int]
    centre: Floats
    belief: float
    """The log-odds that it is a symbol, and no clutter."""


def find_clusters(
    cells: Measurements, pictures: Pictures, expected: int | None, fits: Fits | None
) -> list[Cluster]:
    """At most `expected`, where that is known."""
    shown = np.flatnonzero((pictures.filled > 0.5) & (pictures.hidden < 0.5)).tolist()
    taught = _taught_clusters(cells, pictures, shown)
    shown = sorted(set(shown).difference(*(cluster.cells for cluster in taught)))
    room = expected and max(expected - len(taught), 0)
    groups = group_alike(pictures, shown, room)
    if room and len(groups) < room:
        groups = parted_by_colour(pictures, groups)
    free = [symbol for symbol in range(1, (expected or 0) + 1) if symbol not in cells.taught]
    fitting: Floats = np.zeros((len(groups), len(free)))
    if fits and groups:
        fitting = np.array([fits(pictures, group) for group in groups])[:, np.array(free, int) - 1]
    beliefs = [_belief(cells, pictures, groups, k, fitting) for k in range(len(groups))]
    if room and sum(belief > SETTLED for belief in beliefs) > room:
        beliefs = [
            b + BY_HAND * (1 - exactness(pictures, groups[k])) for k, b in enumerate(beliefs)
        ]
    kept = _likeliest(pictures, groups, beliefs, taught, room)

    # A lone picture is no surer a symbol than it is surer than one that had to give way.
    rival = max([0, *(b for k, b in enumerate(beliefs) if k not in kept)])
    beliefs = [b - rival * (len(groups[k]) == 1) for k, b in enumerate(beliefs)]
    if room and fits:
        for k in _confusable(pictures, groups, kept):
            beliefs[k] = min(beliefs[k], 0)
    # By the first copy on the board, so that emptying a cell does not number the others anew.
    kept.sort(key=lambda k: min(_copies(pictures, groups[k])))
    if room is None:
        unused = [n for n in range(1, len(kept) + len(taught) + 1) if n not in cells.taught]
        symbols = unused[: len(kept)]
    else:
        symbols = free[: len(kept)]
        if fits:
            symbols = [free[k] for k in _best_pairing(fitting[kept])]
    return taught + [
        Cluster(symbol, groups[k], pictures.centre(groups[k]), beliefs[k])
        for symbol, k in zip(symbols, kept, strict=True)
    ]


def _taught_clusters(cells: Measurements, pictures: Pictures, shown: list[int]) -> list[Cluster]:
    if not cells.taught:
        return []
    distances = 1 - pictures.embedding @ np.array(list(cells.taught.values())).T
    near = distances.min(axis=1) < np.where(pictures.plain > 0.5, TWINS, SPOILT_TWINS)
    clusters = []
    for index, (symbol, centre) in enumerate(cells.taught.items()):
        own = [cell for cell in shown if near[cell] and distances[cell].argmin() == index]
        total = centre + pictures.plain[own] @ pictures.embedding[own]
        clusters.append(Cluster(symbol, own, total / np.linalg.norm(total), VOUCHED))
    return clusters


def _belief(
    cells: Measurements, pictures: Pictures, groups: Groups, index: int, fitting: Floats
) -> float:
    """A lone picture is checked against the other cells, the templates and the tray."""
    group, others = groups[index], groups[:index] + groups[index + 1 :]
    best = max(group, key=lambda cell: pictures.plain[cell])
    # A veil over the whole board is nothing against one picture.
    marked = (pictures.marked[group] - max(float(np.median(pictures.marked)), BUSY)).clip(0)
    clear = pictures.filled[group] * (1 - np.maximum(pictures.hidden[group], marked))
    sight = float(clear.max().clip(1e-3, 1 - 1e-3))
    belief = float(np.clip(np.log(sight / (1 - sight)), -BY_SIGHT, BY_SIGHT))
    belief += EACH_COPY * float(np.log2(np.clip(clear.sum(), 1, SEVERAL)))
    if sum(len(other) >= SEVERAL for other in others) <= 1:
        belief += AMONG_FEW
    elif len(group) == 1:
        belief += ALONE_AMONG_MANY
    if fitting.any():
        belief += _by_template(groups, index, fitting)
    # One common group too many, as where the game has a stamp of its own.
    is_crowded = sum(len(each) > 1 for each in groups) == fitting.shape[1] + 1 and fitting.any()
    is_open = abs(belief) < SETTLED or (is_crowded and pictures.filled.mean() < NEARLY_FULL)
    is_few = len(groups) <= fitting.shape[1] + MOST_SOUGHT
    if is_open and is_few and any(len(other) >= SEVERAL for other in others):
        largest = max(others, key=len)
        commonest = max(largest, key=lambda cell: pictures.plain[cell])
        if is_in_tray(cells.image, cells.grid, pictures, best):
            belief += BY_TRAY
        elif is_in_tray(cells.image, cells.grid, pictures, commonest):
            belief -= BY_TRAY
    return belief


def _by_template(groups: Groups, index: int, fitting: Floats) -> float:
    """Does it resemble a symbol that the commoner groups leave over? Mute unless all fit."""
    commoner = sorted(range(len(groups)), key=lambda k: -len(groups[k]))
    commoner = [k for k in commoner if k != index][: fitting.shape[1] - 1]
    taken = _best_pairing(fitting[commoner])
    if commoner and fitting[commoner, taken].min() < RESEMBLES:
        return 0
    fit = np.delete(fitting[index], taken).max()
    return float(BY_TEMPLATE * np.clip(fit / RESEMBLES - 1, -1, 1))


def _likeliest(
    pictures: Pictures,
    groups: Groups,
    beliefs: list[float],
    taught: list[Cluster],
    room: int | None,
) -> list[int]:
    """The groups to keep. One that is left out still counts for any near twin that is kept."""
    believed = [k for k, belief in enumerate(beliefs) if belief > LEAST_BELIEF]
    if room is None or len(believed) <= room:
        return believed
    rivals, kept = [(cluster.centre, cluster.cells) for cluster in taught], list[int]()

    def nearness(group: list[int], centre: Floats, other: list[int]) -> float:
        near = max(1 - float(1 - centre @ pictures.centre(group)) / SPOILT_TWINS, 0)
        has_copies = min(len(group), len(other)) > 1 and pictures.plain[group].max() > 0.5
        return 0 if near and has_copies and share_few_edges(pictures, group, other) else near

    def merit(k: int) -> float:
        nearest = max((nearness(groups[k], *rival) for rival in rivals), default=0)
        return beliefs[k] + NEAR_ANOTHER * nearest

    while len(kept) < room:
        kept.append(max((k for k in believed if k not in kept), key=merit))
        rivals.append((pictures.centre(groups[kept[-1]]), groups[kept[-1]]))
    return kept


def _confusable(pictures: Pictures, groups: Groups, kept: list[int]) -> set[int]:
    """Groups that neither the network nor their edges tell apart, as in a blurred thumbnail."""
    return {
        k
        for pair in combinations(kept, 2)
        if 1 - pictures.centre(groups[pair[0]]) @ pictures.centre(groups[pair[1]]) < CONFUSABLE
        if not share_few_edges(pictures, *(groups[k] for k in pair))
        for k in pair
    }


def _copies(pictures: Pictures, group: list[int]) -> list[int]:
    near = 1 - pictures.embedding @ pictures.centre(group) < TWINS / 3
    return [*group, *np.flatnonzero(near & (pictures.filled > 0.5)).tolist()]


def _best_pairing(scores: Floats) -> list[int]:
    """A different column for each row, with the highest sum. For a handful of rows."""
    rows = np.arange(len(scores))
    pairings = map(list, permutations(range(scores.shape[1]), len(scores)))
    return max(pairings, key=lambda columns: float(scores[rows, columns].sum()))
