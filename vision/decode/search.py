"""The likeliest reading that the rules allow, and how far it leads its rivals.

Cells and markings are variables alike. Only doubted ones may change, and only a few at once.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from gridglance.solver import Board, Outcome, Rules
from gridglance.vision.decode.entries import OPEN_TO_RULES
from gridglance.vision.decode.priors import (
    BLIND_COST,
    OUTCOME_COSTS,
    outcome_of,
    rules_cost,
    wrong_entries,
)
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import CONCEIVABLE, TRUSTED

MOST_CHANGES = 2
MOST_TRIALS = 24  # of each sort: single changes, and several at once
MOST_SOLVES = 150
GLIMPSED = 0.3  # the probability from which a partly covered symbol may count
LEFT_OUT = 0.12  # and the least that it keeps of counting for nothing
MOST_GLIMPSED = 12  # cells
LEAD = math.log(TRUSTED / (1 - TRUSTED))
"""In cost: a rival further behind than this leaves a reading trusted."""


@dataclass(frozen=True, eq=False)
class Variables:
    probabilities: Floats
    """(cells, symbols + 1), empty first."""
    hidden: frozenset[int]
    marking_costs: Sequence[float]
    rules: Callable[[int], Rules]
    """Those of each way to read the markings."""
    divisions: Callable[[Board], Iterable[tuple[float, frozenset[int]]]]
    """Which of a board's symbols may be the player's entries: each way with its cost, in order."""


class Hypothesis(NamedTuple):
    cost: float
    board: Board
    outcome: Outcome


class Decoded(NamedTuple):
    best: Hypothesis
    confidence: float
    """Its share against the best rival that would change the answer."""
    excluded: frozenset[tuple[int, int]] = frozenset()
    """Cells and symbols that would take the one solution from the board as it was seen."""


def search(variables: Variables) -> Decoded:
    """A hidden cell binds nothing. What shows of its symbol counts only if the puzzle needs it."""
    seen, hidden = variables.probabilities, variables.hidden
    clear = _search(replace(variables, probabilities=_emptied(seen, hidden, 1)))
    glimpsed = frozenset(cell for cell in hidden if seen[cell, 1:].max() > GLIMPSED)
    if clear.best.outcome.status == "solved" or not 0 < len(glimpsed) <= MOST_GLIMPSED:
        return clear
    wider = _emptied(_emptied(seen, hidden - glimpsed, 1), glimpsed, LEFT_OUT)
    # The networks are too sure of what they half see.
    wider[sorted(glimpsed)] **= 0.5
    wider /= wider.sum(axis=1, keepdims=True)
    other = _search(replace(variables, probabilities=wider))
    return other if other.best.outcome.status == "solved" and other.confidence >= TRUSTED else clear


def _search(variables: Variables) -> Decoded:
    seen = variables.probabilities.argmax(axis=1).tolist()
    found: list[Hypothesis] = []
    excluded: set[tuple[int, int]] = set()
    least, solves = math.inf, 0
    for cost, markings, changes in _alternatives(variables):
        if cost > least + LEAD or solves > MOST_SOLVES:
            break
        # Entries do not bear on the answer, so a puzzle that is proved without them leaves them be.
        if found and found[0].outcome.status == "solved" and found[0].board.entered & {*changes}:
            continue
        cells = tuple(changes.get(cell, symbol) for cell, symbol in enumerate(seen))
        plain, own = Board(variables.rules(markings), cells), list[Hypothesis]()
        for style, entered in variables.divisions(plain):
            if cost + style > min([least + LEAD, *(each.cost for each in own)]):
                break
            outcome = outcome_of(board := Board(plain.rules, cells, entered))
            # No symbol is blamed against the clear word of its style.
            style *= 1 + bool(style > OPEN_TO_RULES and wrong_entries(board, outcome))
            own.append(Hypothesis(cost + style + rules_cost(board, outcome), board, outcome))
            solves += MOST_SOLVES // 2 if outcome.status == "gave_up" else 1
        if own:
            found.append(min(own, key=lambda each: each.cost))
            least = min(least, found[-1].cost)
            if len(changes) == 1 and plain.rules == found[0].board.rules and _is_broken(own):
                excluded.update(changes.items())
    best = min(found, key=lambda each: each.cost)
    rival = min((_cost_as_rival(each, best, variables) for each in found), default=math.inf)
    is_as_seen = best is found[0] and best.outcome.status == "solved"
    confidence = 1 / (1 + math.exp(best.cost - rival))
    return Decoded(best, confidence, frozenset(excluded if is_as_seen else ()))


def _is_broken(divisions: list[Hypothesis]) -> bool:
    return all(each.outcome.status == "no_solution" for each in divisions)


def _cost_as_rival(other: Hypothesis, best: Hypothesis, variables: Variables) -> float:
    """Endless for one that would leave the answer as it is."""
    solution, answer = other.outcome.solution, best.outcome.solution
    if solution is None or solution == answer:
        return math.inf
    if other.outcome.status == "solved" or answer is None:
        return other.cost
    givens = zip(other.board.givens.cells, best.board.cells, answer, strict=True)
    is_alike = other.board.rules == best.board.rules or best.outcome.status != "solved"
    if is_alike and all(given in (0, *rest) for given, *rest in givens):
        return math.inf
    is_blind = any(not best.board.cells[cell] for cell in variables.hidden)
    return other.cost - is_blind * (OUTCOME_COSTS["several_solutions"] - BLIND_COST)


def _alternatives(variables: Variables) -> Iterator[tuple[float, int, dict[int, int]]]:
    """Cheapest first: a cost, a way to read the markings, and the cells that are not as seen."""
    least = min(variables.marking_costs)
    markings = [(cost - least, number) for number, cost in enumerate(variables.marking_costs)]
    singles, multiples = _changes(variables.probabilities)
    (_, likeliest), *others = sorted(markings)
    simple = [(cost, number, dict[int, int]()) for cost, number in sorted(markings)]
    simple += [(cost, likeliest, changes) for cost, changes in singles]
    compound = [(cost, likeliest, changes) for cost, changes in multiples]
    compound += [(a + b, number, changes) for (a, number), (b, changes) in product(others, singles)]
    compound.sort(key=lambda each: each[0])
    return iter(sorted(simple + compound[:MOST_TRIALS], key=lambda each: each[0]))


Changes = list[tuple[float, dict[int, int]]]


def _changes(probabilities: Floats) -> tuple[Changes, Changes]:
    """Of one doubted cell, and of several."""
    seen, highest = probabilities.argmax(axis=1), probabilities.max(axis=1, keepdims=True)
    is_open = (probabilities > CONCEIVABLE) & (highest < TRUSTED)
    costs = {
        (cell, symbol): math.log(highest[cell, 0] / probabilities[cell, symbol])
        for cell, symbol in np.argwhere(is_open).tolist()
        if symbol != seen[cell]
    }
    singles = sorted(costs, key=lambda change: costs[change])[:MOST_TRIALS]
    multiples = [
        (sum(costs[change] for change in chosen), dict(chosen))
        for chosen in combinations(singles, MOST_CHANGES)
        if len(dict(chosen)) == MOST_CHANGES
    ]
    # An odd font makes every 1 look like a 7: one fault, however many cells it touches.
    for confusion in {(seen[cell], symbol) for cell, symbol in singles}:
        alike = [(cell, symbol) for cell, symbol in costs if (seen[cell], symbol) == confusion]
        if len(alike) > MOST_CHANGES and all(confusion):
            multiples.append((max(costs[change] for change in alike), dict(alike)))
    return [(costs[change], dict([change])) for change in singles], multiples


def _emptied(probabilities: Floats, cells: Iterable[int], share: float) -> Floats:
    probabilities, rows = probabilities.copy(), sorted(cells)
    probabilities[rows] += share * (np.eye(probabilities.shape[1])[0] - probabilities[rows])
    return probabilities
