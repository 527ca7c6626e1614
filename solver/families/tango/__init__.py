"""Tango: suns (1) and moons (2), with = and x signs between neighbours. Binairo has no signs."""

from __future__ import annotations

from dataclasses import replace
from time import monotonic

from gridglance.solver.families.tango.rules import NAME, build
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.family import ALL_LEVELS, Family, Variant

SIZES = (4, 6, 8, 10, 12, 14)


class _Tango(Filling):
    def as_meant(self, board: Board, time_limit: float) -> Board:
        """Some Binairo apps want lines to differ and others do not, and no screen says which."""
        deadline = monotonic() + time_limit
        markings = board.rules.markings
        if markings.signs or markings.distinct:
            return board
        if self.solve(board, time_limit).status != "several_solutions":
            return board
        strict = replace(board, rules=build(board.rules.size, markings.with_flag("distinct")))
        return strict if self.solve(strict, deadline - monotonic()).status == "solved" else board


FAMILY = Family(
    name=NAME,
    title="Tango",
    how_to_play=(
        "Each row and column holds as many suns as moons, never three alike in a line; "
        "= joins equal neighbours, and x different ones."
    ),
    sizes=SIZES,
    build=build,
    play=_Tango(f"{__name__}.techniques", f"{__name__}.inventing", marks=()),
    levels=ALL_LEVELS,
    default_size=6,
    noun="Tango puzzle",
    takes=("signs", "distinct", "from_zero"),
    variants=(
        Variant(
            "binairo",
            "distinct",
            "No two rows are alike, and no two columns.",
            SIZES,
            noun="Binairo puzzle",
        ),
    ),
)
