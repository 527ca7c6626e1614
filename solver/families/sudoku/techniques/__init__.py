"""Sudoku's ways of reasoning: the general ones, and those that need its own rules."""

from collections.abc import Iterable
from functools import partial

from gridglance.solver.deduce import techniques as general
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.deduce.techniques.what_if import find_what_ifs
from gridglance.solver.families.sudoku.techniques.explainer import explainer_score
from gridglance.solver.families.sudoku.techniques.known_sums import cages, innies_and_outies
from gridglance.solver.families.sudoku.techniques.leftovers import find_leftovers
from gridglance.solver.families.sudoku.techniques.sums import find_combinations, find_remainders
from gridglance.solver.families.sudoku.techniques.uniqueness import find_bug, find_rectangles

_IN_CAGES = partial(find_combinations, known_sums=cages)
_BY_THE_RULE_OF_45 = partial(find_combinations, known_sums=innies_and_outies)


def _what_ifs_with_cages(position: Position) -> Iterable[Elimination]:
    return find_what_ifs(position, helpers=[_IN_CAGES]) if position.rules.markings.cages else ()


REPERTOIRE = general.REPERTOIRE + Repertoire(
    (
        partial(find_remainders, known_sums=cages),
        partial(find_remainders, known_sums=innies_and_outies),
        find_bug,
    ),
    {
        Grade.BASIC: (_IN_CAGES, _BY_THE_RULE_OF_45),
        Grade.PATTERN: (find_rectangles, find_leftovers),
        Grade.LONG_WHAT_IF: (_what_ifs_with_cages,),
    },
    explainer_score,
)
