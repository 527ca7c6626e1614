"""The sums of cages: what each may be, and which of those add up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.small_print import ANY_DIGIT, SmallPrint
from gridglance.vision.nets.small_print import NOTE, ONES, TENS

LARGEST_SUM = 99
LEAST_CHANCE = 1e-4  # of a small digit, however sure the network is that it is absent
AS_A_NOTE = 0.02  # the chance that a sum's digit passes for a note
MOST_SUM_COST = 6.5  # log likelihood: a sum this far behind the one seen is never put in its place
CLEAR = 0.6  # the probability from which a digit helps to show where sums stand
FEWEST_CLEAR = 4  # sums of two digits
SUM_REACH = 0.11  # cells from a sum's digits; notes are further, and beyond twice this no sum is
MOST_PAIRED = 40  # of the other sums, the likeliest, which are also tried two at a time


def whole_total(size: int) -> int:
    return size * size * (size + 1) // 2


def with_sums_in_place(small: SmallPrint, is_summed: NDArray[np.bool_]) -> SmallPrint:
    """An app writes every sum in one place, so in a cell with a sum, place tells it from a note."""
    tens, ones = (small.roles[:, 0, :, role] for role in (TENS, ONES))
    clear = np.flatnonzero(is_summed & (tens.max(axis=1) > CLEAR) & (ones.max(axis=1) > CLEAR))
    if len(clear) < FEWEST_CLEAR:
        return small
    (first, level), (second, _) = (
        np.median(small.places[clear, 0, role[clear].argmax(axis=1)], axis=0)
        for role in (tens, ones)
    )
    x, y = np.moveaxis(small.places, -1, 0)
    away = np.max([abs(y - level), first - x, x - second], axis=0)
    is_inside, is_near = away < SUM_REACH, away < 2 * SUM_REACH
    is_second = is_inside & (x > (first + 2 * second) / 3)
    seen = small.roles[..., ANY_DIGIT].sum(axis=-1)
    has_two = (seen * is_second).max(axis=2, keepdims=True) > CLEAR
    is_tens = is_inside & has_two & (x < (2 * first + second) / 3)
    roles, astray = small.roles.copy(), small.roles[..., NOTE] * is_inside
    roles[..., TENS] = (roles[..., TENS] + astray * is_tens) * is_near
    roles[..., ONES] = (roles[..., ONES] + astray * ~is_tens) * is_near
    roles[..., NOTE] = seen - roles[..., TENS] - roles[..., ONES]
    return replace(small, roles=np.where(is_summed[:, None, None, None], roles, small.roles))


def sums_seen(small: SmallPrint) -> tuple[Floats, Floats]:
    """Each cell's log odds of showing a sum, and how far each sum lies behind its likeliest."""
    last = np.maximum(small.chances(ONES), AS_A_NOTE * small.chances(*ANY_DIGIT))
    ones, tens, totals = _log_odds(last), _log_odds(small.chances(TENS)), np.arange(LARGEST_SUM + 1)
    tens[:, 0] = 0
    fits = tens[:, totals // 10] + ones[:, totals % 10]
    # Where no sum shows, something may cover one, and it could be any.
    unseen = (1 - last.sum(axis=1, keepdims=True)).clip(0) ** 4
    likelihoods = np.exp(fits - fits.max(axis=1, keepdims=True)) + unseen
    return ones.max(axis=1), np.log(likelihoods.max(axis=1, keepdims=True) / likelihoods)


def possible(costs: Floats, counts: list[int], size: int) -> Floats:
    """`costs`, but endless for a sum that a cage of so many cells cannot have."""
    count, totals = np.array(counts)[:, None], np.arange(LARGEST_SUM + 1)
    least, most = count * (count + 1) // 2, count * (2 * size - count + 1) // 2
    return np.where((totals >= least) & (totals <= most) & (count <= size), costs, np.inf)


def likely_sums(costs: Floats, total: int | None) -> Iterator[list[int]]:
    """A sum for each row of `costs`, with at most two that are not the row's best."""
    best = costs.argmin(axis=1).tolist()
    if costs.min(axis=1).max() > MOST_SUM_COST:
        return
    others = [
        (cage, n) for cage, n in np.argwhere(costs < MOST_SUM_COST).tolist() if n != best[cage]
    ]
    others.sort(key=lambda other: costs[other])
    for count in range(3):
        for chosen in combinations(others[:MOST_PAIRED] if count > 1 else others, count):
            changes = dict(chosen)
            step = sum(n - best[cage] for cage, n in chosen)
            fits = sum(best) + step == total if total else count < 2
            if fits and len(changes) == count:
                yield [changes.get(cage, n) for cage, n in enumerate(best)]


def _log_odds(chances: Floats) -> Floats:
    held = chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
    return np.asarray(np.log(held / (1 - held)))
