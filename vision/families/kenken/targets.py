"""Which of a label's readings suit its cage, and the board's other labels."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from gridglance.solver.model.markings import Markings, MathCage
from gridglance.vision.families.kenken.labels import Label
from gridglance.vision.measure.edge_readings import MOST_RIVALS
from gridglance.vision.measure.partitions import SUREST, Group
from gridglance.vision.reading import TRUSTED, MarkingChoice

LARGEST_CAGE = 12  # cells: a larger one is a misreading, and would stall the solver
LENIENT_COST = 3.0  # of taking all doubtful operators for hidden, since small ones blur alike
ODD_ONE = 0.05  # the weight of a reading against the board's custom; twice over, against arithmetic


@dataclass(frozen=True, eq=False)
class Targets:
    readings: Sequence[Sequence[Label]]
    """For each cell, likeliest first."""

    @cached_property
    def shows_operators(self) -> bool:
        firsts = [own[0] for own in self.readings if own]
        return sum(label.probability for label in firsts if label.op) > len(firsts) / 5

    @cached_property
    def labelled(self) -> list[float]:
        """Each cell's log odds of a label. Among operators, a bare number may be a note."""
        log_odds = []
        for own in self.readings:
            probability, floor = sum(label.probability for label in own), math.exp(-SUREST)
            surest = SUREST / 2 if own and self.shows_operators and not own[0].op else SUREST
            odds = (probability + floor) / (1 - probability + floor)
            log_odds.append(min(math.log(odds), surest))
        return log_odds

    def likeliest(self, groups: Iterable[Group]) -> Markings:
        return Markings(math_cages=tuple(own[0][1] for own in map(self._options, groups) if own))

    def is_clear(self, group: Group) -> bool:
        return any(probability >= TRUSTED for probability, _ in self._options(group))

    def rivals(self, groups: Sequence[Group]) -> list[MarkingChoice]:
        """With one unclear label read otherwise, and with no unclear operator read at all."""
        best = {cage.cells: cage for cage in self.likeliest(groups).math_cages}
        unclear = [self._options(group) for group in best if not self.is_clear(group)]
        singles = [(math.log(own[0][0] / p), [cage]) for own in unclear for p, cage in own[1:]]
        changes = sorted(singles, key=lambda each: each[0])[:MOST_RIVALS]
        if blurred := [own[0][1] for own in unclear if len({cage.op for _, cage in own}) > 1]:
            changes.append((LENIENT_COST, [cage._replace(op=None) for cage in blurred]))
        boards = ((cost, best | {cage.cells: cage for cage in cages}) for cost, cages in changes)
        return [MarkingChoice(cost, Markings(math_cages=(*own.values(),))) for cost, own in boards]

    def _options(self, group: Group) -> list[tuple[float, MathCage]]:
        """The ways to read one cage, each with its probability, likeliest first."""
        readings = self.readings[max(group, key=self.labelled.__getitem__)]
        weights: dict[MathCage, float] = {}
        for probability, target, op in readings:
            cage = MathCage(target, op if len(group) > 1 else None, group)
            if len(group) <= LARGEST_CAGE and (target or cage.op == "-"):
                is_odd = bool(op) != (self.shows_operators and len(group) > 1)
                oddities = is_odd + 2 * (not _is_within_reach(cage, math.isqrt(len(self.readings))))
                weights[cage] = weights.get(cage, 0) + probability * ODD_ONE**oddities
        # What was not well formed stays as doubt.
        total = sum(weights.values()) + ODD_ONE * (1 - sum(label.probability for label in readings))
        return sorted(((w / total, cage) for cage, w in weights.items()), key=lambda own: -own[0])


def _is_within_reach(cage: MathCage, size: int) -> bool:
    """By bounds and factors alone."""
    target, count = cage.target, len(cage.cells)
    reaches = {
        "+": count + count // 2 <= target <= count * size - count // 2,
        "-": target < size,
        "*": count // 2 < target <= size**count and math.factorial(size) ** count % target == 0,
        "/": target <= size and (target > 1 or count > 2),
    }
    return reaches[cage.op] if cage.op else any(reaches.values())
