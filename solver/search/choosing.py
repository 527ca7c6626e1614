"""Picks the way of propagating that suits a set of rules. Each is imported on use."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from gridglance.solver.model.constraints import Count, Unlike
from gridglance.solver.model.markings import UNMARKED
from gridglance.solver.model.rules import KEPT_RULES, Group, Rules
from gridglance.solver.search.narrowing import Base, Narrower, Narrowing
from gridglance.solver.search.propagator import Propagator


@lru_cache(KEPT_RULES)
def propagator_of(rules: Rules, is_plain: bool) -> Propagator:
    """Unless `is_plain`, a group's patterns keep the limits within it, which sees further."""
    if rules.leaves_blanks:
        from gridglance.solver.search.blanks import Blanks

        return Narrowing(Blanks(rules), rules.symbols, rules.constraints)
    limits = () if is_plain or _is_latin(rules) else _limits(rules)
    base = _base(replace(rules, markings=UNMARKED, constraints=()), limits)
    absorbed = {count for _, counts in limits for count in counts}
    rest: list[Narrower] = [
        rule for rule in rules.constraints if not isinstance(rule, Unlike) and rule not in absorbed
    ]
    if any(rule.as_sum() for rule in rules.constraints):
        from gridglance.solver.search.leftovers import leftover_sums

        rest += leftover_sums(rules)
    if unlike := [rule for rule in rules.constraints if isinstance(rule, Unlike)]:
        from gridglance.solver.search.distinct import DistinctLines

        rest.append(DistinctLines(unlike))
    return Narrowing(base, rules.symbols, rest) if rest else base


def _is_latin(rules: Rules) -> bool:
    return all(group.copies == 1 for group in rules.groups)


def _limits(rules: Rules) -> tuple[tuple[Group, tuple[Count, ...]], ...]:
    """Each group with the counts in it that only set an upper limit."""
    found: dict[Group, list[Count]] = {}
    for rule in rules.constraints:
        if isinstance(rule, Count) and not rule.least:
            for group in rules.groups_of[rule.cells[0]]:
                if set(rule.cells).issubset(group.cells):
                    found.setdefault(group, []).append(rule)
    return tuple((group, tuple(counts)) for group, counts in found.items())


@lru_cache(KEPT_RULES)
def _base(rules: Rules, limits: tuple[tuple[Group, tuple[Count, ...]], ...]) -> Base:
    if _is_latin(rules):
        from gridglance.solver.search.cover import Cover

        return Cover(rules)
    from gridglance.solver.search.tables import Tables

    return Tables(rules, dict(limits))
