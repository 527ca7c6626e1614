"""The puzzles that Gridglance knows."""

from __future__ import annotations

from gridglance.solver.families import fruit, futoshiki, kenken, queens, slide, sudoku, tango
from gridglance.solver.families import zip as zip_path
from gridglance.solver.filling import Filling
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.family import Family
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import listing

FAMILIES = (
    sudoku.FAMILY,
    fruit.FAMILY,
    slide.FAMILY,
    queens.FAMILY,
    tango.FAMILY,
    kenken.FAMILY,
    futoshiki.FAMILY,
    zip_path.FAMILY,
)

_BY_NAME = {family.name: family for family in FAMILIES}


def family_named(name: str) -> Family:
    if name not in _BY_NAME:
        raise GridglanceError(f"The puzzle must be {listing(_BY_NAME, 'or')}, not {name!r}.")
    return _BY_NAME[name]


def family_of(rules: Rules) -> Family:
    """The family that made `rules`. A program's own rules get a family of their own."""
    if rules.name in _BY_NAME:
        return _BY_NAME[rules.name]
    return Family(
        name=rules.name,
        title=rules.name.capitalize(),
        how_to_play="Fill the board by its own rules.",
        sizes=(rules.size,),
        build=lambda size, markings: rules,
        play=Filling(),
        default_size=rules.size,
        noun=f"{rules.name} puzzle",
    )
