"""Sums that follow from the cages and the groups together: the rule of 45."""

from __future__ import annotations

from collections.abc import Iterator, Set
from itertools import combinations

from gridglance.solver.model.constraints import Sum
from gridglance.solver.model.rules import Group, Rules

MOST_LOOSE_CELLS = 5
"""Cells that may repeat a symbol, above which their sum rules out too little to pay."""


def leftover_sums(rules: Rules) -> list[Sum]:
    """For each area of whole groups: the cells in it, and beyond it, that its cages leave over."""
    cages = [cage for rule in rules.constraints if (cage := rule.as_sum())]
    found: dict[Sum, None] = {}
    for area in _areas(rules) if cages else ():
        cells = {cell for group in area for cell in group.cells}
        total = len(cells) * (rules.symbols + 1) // 2
        inside = [cage for cage in cages if cells.issuperset(cage.cells)]
        touching = [cage for cage in cages if not cells.isdisjoint(cage.cells)]
        for chosen, sign in (inside, 1), (touching, -1):
            covered = {cell for cage in chosen for cell in cage.cells}
            is_exact = len(covered) == sum(len(cage.cells) for cage in chosen)
            left = covered ^ cells
            if is_exact and not left and total != sum(cage.total for cage in chosen):
                # No cell can make up the difference.
                return [Sum((min(cells),), 0, rules.symbols)]
            if chosen and left and is_exact and (sign > 0 or covered >= cells):
                distinct = _all_differ(left, rules)
                if distinct or len(left) <= MOST_LOOSE_CELLS:
                    rest = sign * (total - sum(cage.total for cage in chosen))
                    found[Sum(tuple(sorted(left)), rest, rules.symbols, distinct)] = None
    return [rule for rule in found if rule not in cages]


def _areas(rules: Rules) -> Iterator[tuple[Group, ...]]:
    """Runs of rows and of columns, and up to three groups of any other kind that do not overlap."""
    for kind in dict.fromkeys(group.kind for group in rules.groups):
        groups = tuple(group for group in rules.groups if group.kind == kind)
        if kind in ("row", "column"):
            runs = combinations(range(len(groups) + 1), 2)
            areas = [groups[first:end] for first, end in runs]
        else:
            areas = [area for count in (1, 2, 3) for area in combinations(groups, count)]
        for area in areas:
            cells = [cell for group in area for cell in group.cells]
            if len(set(cells)) == len(cells):
                yield area


def _all_differ(cells: Set[int], rules: Rules) -> bool:
    groups = rules.groups_of[min(cells)]
    return any(group.copies == 1 and cells <= set(group.cells) for group in groups)
