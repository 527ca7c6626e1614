"""What the rules say of a reading. A cost is a negative natural logarithm of a probability."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from random import Random

import numpy as np

from gridglance.solver import Board, Outcome, find_clashes, solve
from gridglance.vision.nets.runner import plain_weights
from gridglance.vision.reading import Evidence

TRIAL_SECONDS = 2
# Some apps deal givens with several solutions; none deals givens with no solution.
OUTCOME_COSTS = {"solved": 0, "several_solutions": 4, "gave_up": 6, "no_solution": 9}
BLIND_COST = 0.8  # of several solutions instead, where a wholly hidden cell may hold a given
SLIP_COST = 3.1  # of a player's putting one given wrong symbol for the right one
MISTAKE_COST = 1.0  # for each wrong entry after the first
GENEROUS_COST, MOST_GIVENS = 4.5, (0.58, 0.72)  # ever fewer puzzles give this share of the cells
BARE_COST, FEWEST_GIVENS = 30, 0.1  # nor a smaller, unless their markings settle them


def outcome_of(board: Board) -> Outcome:
    """The outcome of the board's givens."""
    return _outcome(Board(board.rules, board.givens.cells))


@lru_cache(maxsize=256)
def _outcome(givens: Board) -> Outcome:
    return solve(givens, time_limit=TRIAL_SECONDS)


def wrong_entries(board: Board, outcome: Outcome) -> dict[int, int]:
    """Cell -> the symbol that belongs there, on a board with one solution."""
    right = outcome.solution if outcome.status == "solved" else None
    return {c: right[c] for c in board.entered if board.cells[c] != right[c]} if right else {}


def rules_cost(board: Board, outcome: Outcome) -> float:
    """How unlikely it is that a real game shows this board."""
    cost = float(OUTCOME_COSTS[outcome.status])
    givens = 1 - (board.cells.count(0) + len(board.entered)) / len(board.cells)
    if board.entered:
        cost += float(np.interp(givens, MOST_GIVENS, (0, GENEROUS_COST)))
    if board.entered and givens < FEWEST_GIVENS and outcome.status == "several_solutions":
        cost += BARE_COST
    return cost + MISTAKE_COST * max(len(wrong_entries(board, outcome)) - 1, 0)


def puzzle_facts(
    evidence: Evidence, board: Board, status: str, hidden: frozenset[int]
) -> dict[str, float]:
    """What the fitted prior weighs, besides the classifier's word. Most are from 0 to 1."""
    candidate, symbols, size = evidence.candidate, evidence.symbols, board.rules.size
    # On a small board, a slip or two would make most of the symbols clash.
    board = Board(board.rules, board.givens.cells) if len(board.entered) <= 2 else board
    shown = [cell for cell, symbol in enumerate(board.cells) if symbol]
    is_solved = status == "solved" and len(hidden) <= size**2 / 2
    clashing = len(find_clashes(board))
    by_chance = sum(len(find_clashes(_shuffled(board, shown, seed))) for seed in range(3)) / 3
    order = max(by_chance - clashing, 0) / (by_chance + 1)
    lacking = board.rules.symbols - 1 - len({*board.cells} - {0})
    is_marked = bool({*board.rules.markings.kinds} - {"box"})
    unexplained = evidence.unexplained.strength if evidence.unexplained else 0
    lines = [
        sum(divmod(cell, size)[way] == line for cell in hidden)
        for way in (0, 1)
        for line in (0, size - 1)
    ]
    return {
        "solved": is_solved,
        # How seldom a wrong reading has one solution by luck depends on the size and the family.
        f"proof of {evidence.family}": is_solved * min(math.log(size / 3), 1),
        "blind proof": is_solved * min(len(hidden) / size, 1) / size * 4,
        "proof on an unsure grid": is_solved * (1 - candidate.belief) ** 0.5,
        evidence.family: 1,
        "framed": evidence.plain_rules_may_settle,
        "no solution": status == "no_solution",
        "clashes": clashing / (len(shown) + 1),
        # A grid that slips a row keeps most of its order, but has a blind line.
        "order": order**2 * math.log1p(by_chance) * (1 - max(lines) / size / 2),
        "sparse": (not is_solved and not is_marked) * max(1 - 3 * len(shown) / size**2, 0),
        "lacks symbols": (not is_solved and not is_marked) * max(lacking, 0) / board.rules.symbols,
        "outliers": float(symbols.outliers.sum() / (len(shown) + symbols.outliers.sum() + 1)),
        "unexplained": unexplained * (not (is_solved and evidence.plain_rules_may_settle)),
        "unread": evidence.unread is not None,
        "hidden": len(hidden) / size**2,
        "hidden rim": max(lines) / size,
        "unbelief": (1 - candidate.belief) ** 0.5,
        "overhang": candidate.overhang,
        "lag": candidate.lag**0.5,
    }


def puzzle_score(facts: Mapping[str, float], look: float) -> float:
    """The log odds that the grid is a board of this family. `look` is the classifier's say."""
    weights, facts = plain_weights("classifier"), with_look(facts, look)
    pairs = zip(weights["prior facts"], weights["prior"].tolist(), strict=True)
    return float(sum(weight * facts.get(name, 0) for name, weight in pairs))


def with_look(facts: Mapping[str, float], look: float) -> dict[str, float]:
    """The classifier has met drawn screens only, so it is not believed past a thousand to one."""
    log_odds = math.log((look + 1e-3) / (1 - look + 1e-3))
    return {**facts, "look": log_odds, "bias": 1}


def _shuffled(board: Board, shown: list[int], seed: int) -> Board:
    """The same symbols in the same cells, but in any order."""
    moved = dict(zip(shown, Random(seed).sample(shown, len(shown)), strict=True))
    return Board(board.rules, tuple(board.cells[moved.get(c, c)] for c in range(len(board.cells))))
