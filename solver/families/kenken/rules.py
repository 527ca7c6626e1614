"""The rules of KenKen."""

from __future__ import annotations

from functools import lru_cache

from gridglance.solver.families.kenken.arithmetic import Arithmetic
from gridglance.solver.model.markings import OPERATORS, Markings, MathCage
from gridglance.solver.model.rules import KEPT_RULES, Rules, lines


@lru_cache(KEPT_RULES)
def build(size: int, markings: Markings) -> Rules:
    return Rules(
        name="kenken",
        size=size,
        symbols=size,
        groups=lines(size),
        given_shares=(0, 0, 0),
        markings=markings,
        constraints=tuple(
            Arithmetic(cage.cells, cage.target, _operators(cage), size, cage.label)
            for cage in markings.math_cages
        ),
    )


def _operators(cage: MathCage) -> str:
    return cage.op or ("+" if len(cage.cells) == 1 else "".join(OPERATORS))
