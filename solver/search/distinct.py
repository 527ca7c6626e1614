"""Many rules that two lines differ, run as one: a 14x14 board has 182, and few ever apply."""

from __future__ import annotations

from collections.abc import Sequence

from gridglance.solver.model.constraints import Options, Unlike


class DistinctLines:
    """For lines that are groups of two symbols. It holds the finished ones against the rest."""

    def __init__(self, rules: Sequence[Unlike]) -> None:
        lines = list(dict.fromkeys(line for rule in rules for line in (rule.first, rule.second)))
        self.cells = tuple(sorted({cell for line in lines for cell in line}))
        place = {cell: index for index, cell in enumerate(self.cells)}
        self._places = [[place[cell] for cell in line] for line in lines]
        self._rivals: list[list[int]] = [[] for _ in lines]
        for rule in rules:
            first, second = lines.index(rule.first), lines.index(rule.second)
            self._rivals[first].append(second)
            self._rivals[second].append(first)

    def narrow(self, options: Options) -> Options | None:
        kept = list(options)
        lines = [bytes(map(options.__getitem__, places)) for places in self._places]
        packed = [int.from_bytes(line) for line in lines]
        spare = [own.bit_count() - len(line) for own, line in zip(packed, lines, strict=True)]
        for finished, rivals in enumerate(self._rivals):
            for other in () if spare[finished] else rivals:
                if spare[other] <= 2 and not packed[finished] & ~packed[other]:
                    if not spare[other]:
                        return None
                    # Both lines hold each symbol equally often, so they differ in two cells.
                    for place, own in zip(self._places[other], lines[finished], strict=True):
                        if options[place] != own:
                            kept[place] &= ~own
        return options if tuple(kept) == options else self.narrow(tuple(kept))

    def claims(self, options: Options) -> tuple[()]:
        return ()
