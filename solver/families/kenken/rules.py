"""The rules of KenKen."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from math import inf

from gridglance.solver.families.kenken.arithmetic import Arithmetic
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import OPERATORS, Markings
from gridglance.solver.model.rules import KEPT_RULES, Rules, lines
from gridglance.solver.search.search import find_solutions

TRIAL_STEPS = 500
"""Choices after which the usual meaning of hidden operators is taken to have a solution."""


@lru_cache(KEPT_RULES)
def build(size: int, markings: Markings) -> Rules:
    """Few puzzles subtract or divide over three cells, so a hidden operator does only if it must.

    One that does has no solution without that, and one that does not might gain a second with it.
    """
    usual = _rules(size, markings, "+*")
    if all(cage.op or len(cage.cells) < 3 for cage in markings.math_cages):
        return usual
    with suppress(TimeoutError):
        if not find_solutions(Board(usual, (0,) * usual.cell_count), 1, inf, TRIAL_STEPS):
            return _rules(size, markings, "".join(OPERATORS))
    return usual


def _rules(size: int, markings: Markings, in_large_cages: str) -> Rules:
    """`in_large_cages` are the operators that a cage of three cells or more may hide."""
    hidden = {1: "+", 2: "".join(OPERATORS)}
    return Rules(
        name="kenken",
        size=size,
        symbols=size,
        groups=lines(size),
        given_shares=(0.25, 0.1, 0),
        markings=markings,
        constraints=tuple(
            Arithmetic(
                cage.cells,
                cage.target,
                cage.op or hidden.get(len(cage.cells), in_large_cages),
                size,
                cage.label,
            )
            for cage in markings.math_cages
        ),
    )
