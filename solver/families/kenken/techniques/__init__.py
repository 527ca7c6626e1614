"""KenKen's ways of reasoning: the general ones, and those that need its cages."""

from functools import partial

from gridglance.solver.deduce import techniques as general
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.deduce.techniques.what_if import find_what_ifs
from gridglance.solver.families.kenken.techniques.cages import (
    find_claims,
    find_combinations,
    find_last_cells,
    find_required,
)
from gridglance.solver.families.kenken.techniques.lines import (
    find_clashing_cages,
    find_line_totals,
    find_shared_lines,
)

_IN_CAGES = (find_combinations, find_required)
_IN_LINES = (*_IN_CAGES, find_claims, find_clashing_cages, find_shared_lines)

CAGES = Repertoire(
    (*general.REPERTOIRE.placements[:1], find_last_cells), {Grade.BASIC: (find_combinations,)}
)
"""What a beginner needs: singles, and the ways to fill a cage."""
CAGES_IN_LINES = Repertoire(CAGES.placements, {Grade.BASIC: _IN_CAGES})

REPERTOIRE = Repertoire(
    (*general.REPERTOIRE.placements, find_last_cells),
    {
        Grade.BASIC: _IN_CAGES,
        Grade.PATTERN: (find_claims, find_clashing_cages, find_line_totals),
        Grade.LOCKED_SETS: (find_shared_lines,),
        Grade.WHAT_IF: (partial(find_what_ifs, promising=True, helpers=_IN_CAGES),),
        Grade.LONG_WHAT_IF: (partial(find_what_ifs, helpers=_IN_CAGES),),
        Grade.DEEP_WHAT_IF: (partial(find_what_ifs, helpers=_IN_LINES),),
    },
) + Repertoire((), general.REPERTOIRE.eliminations)
