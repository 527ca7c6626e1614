"""Reading a grid as KenKen."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from gridglance.solver.families.kenken import FAMILY
from gridglance.solver.model.markings import Markings, MathCage
from gridglance.vision.families.kenken.cages import divide
from gridglance.vision.families.kenken.entries import entries
from gridglance.vision.families.kenken.labels import Label, labels
from gridglance.vision.families.kenken.snapping import snapped
from gridglance.vision.measure.edge_readings import MOST_RIVALS
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.partitions import SUREST, Group
from gridglance.vision.measure.summary import boxes_seen
from gridglance.vision.reading import TRUSTED, Evidence, MarkingChoice, Unexplained, strongest

LARGEST_CAGE = 12  # cells: a larger one is a misreading, and would stall the solver
ODD_ONE = 0.05  # the weight of a label with no operator, or with one, against the board's custom

Options = list[tuple[float, MathCage]]
"""The ways to read one cage, each with its probability, likeliest first."""


def in_cages(cells: Measurements) -> Evidence:
    cells = cells.measure(snapped)
    seen, count = cells.measure(labels), cells.grid.size**2
    firsts = [own[0] for own in seen.readings if own]
    shows_operators = sum(label.probability for label in firsts if label.op) > len(firsts) / 5
    labelled = [_log_odds(own, shows_operators) for own in seen.readings]
    divisions, doubtful = divide(cells, labelled)
    symbols, notes = entries(cells, seen.views)

    def options_of(group: Group) -> Options:
        return _options(group, seen.readings[max(group, key=labelled.__getitem__)], shows_operators)

    def choice(cost: float, cages: Sequence[MathCage]) -> MarkingChoice:
        return MarkingChoice(cost, Markings(math_cages=tuple(cages)))

    choices = [
        choice(cost, [own[0][1] for own in map(options_of, groups) if own])
        for cost, groups in divisions
    ]
    best, bare, unread = choices[0].markings.math_cages, set[int](), 0
    for group in divisions[0][1]:
        if not (own := options_of(group)):
            # Some apps print a lone cell's number full size, in place of a label.
            is_given = len(group) == 1 and symbols.likeliest[group[0]]
            bare |= {*group} if is_given else set()
            doubtful, unread = doubtful.union(() if is_given else group), unread + (not is_given)
        elif own[0][0] < TRUSTED:
            doubtful |= {*group}
            others = [cage for cage in best if cage != own[0][1]]
            choices += [choice(math.log(own[0][0] / p), [*others, cage]) for p, cage in own[1:]]
    adds_up = sum(cage.target for cage in best) == count * (cells.grid.size + 1) // 2
    widest = max(len(group) for group in divisions[0][1])
    misfits = [
        Unexplained(3 * unread / (len(best) + 1), "its cages do not each have a target"),
        Unexplained(5 * widest / count - 2, "it is not divided into cages"),
        Unexplained(4 * len(best) / count - 3, "its cells are not joined into cages"),
        Unexplained(adds_up * boxes_seen(cells), "its cages are sums on a board with boxes"),
    ]
    return Evidence(
        FAMILY.name,
        cells.candidate,
        tuple(sorted(choices, key=lambda each: each.cost)[: MOST_RIVALS + 1]),
        symbols,
        notes=notes,
        doubtful_markings=doubtful,
        unexplained=strongest(misfits),
        entered=frozenset(range(count)) - bare,
    )


def _log_odds(readings: Sequence[Label], shows_operators: bool) -> float:
    """That a cell has a label. Where labels have operators, a bare number may be a note."""
    probability = sum(label.probability for label in readings)
    surest = SUREST / 2 if readings and shows_operators and not readings[0].op else SUREST
    return float(
        np.clip(math.log((probability + 1e-6) / max(1 - probability, 1e-6)), -SUREST, surest)
    )


def _options(group: Group, readings: Sequence[Label], shows_operators: bool) -> Options:
    weights: dict[MathCage, float] = {}
    for probability, target, op in readings:
        is_usual = bool(op) == (shows_operators and len(group) > 1)
        if len(group) <= LARGEST_CAGE and (target or (op == "-" and len(group) > 1)):
            cage = MathCage(target, op if len(group) > 1 else None, group)
            weights[cage] = weights.get(cage, 0) + probability * (1 if is_usual else ODD_ONE)
    # What was not well formed stays as doubt.
    total = sum(weights.values()) + ODD_ONE * (1 - sum(label.probability for label in readings))
    return sorted(((w / total, cage) for cage, w in weights.items()), key=lambda each: -each[0])


PROPOSERS = {"cages": in_cages}
