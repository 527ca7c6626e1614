"""One kind of deduction a file. Those here need only groups, pairs and counts."""

from functools import partial

from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.deduce.techniques.chains import (
    find_chains,
    find_named_patterns,
    find_set_chains,
)
from gridglance.solver.deduce.techniques.fillings import find_forced_cells, find_misfits
from gridglance.solver.deduce.techniques.fish import find_fish
from gridglance.solver.deduce.techniques.forcing import find_forcing_chains
from gridglance.solver.deduce.techniques.locked import find_locked_candidates
from gridglance.solver.deduce.techniques.singles import find_singles, find_spacings
from gridglance.solver.deduce.techniques.subsets import find_subsets
from gridglance.solver.deduce.techniques.what_if import find_what_ifs

_FIRST_LOOKS = (
    find_locked_candidates,
    partial(find_subsets, size=2),
    partial(find_misfits, listed=True),
)

REPERTOIRE = Repertoire(
    (find_singles, find_spacings, find_forced_cells),
    {
        Grade.BASIC: (*_FIRST_LOOKS, partial(find_subsets, size=3)),
        Grade.PATTERN: (
            partial(find_subsets, size=4),
            partial(find_fish, size=2),
            partial(find_fish, size=3),
            partial(find_fish, size=4, fin_lines=0),
            find_named_patterns,
        ),
        Grade.CHAIN: (partial(find_fish, size=4), find_chains),
        Grade.LOCKED_SETS: (find_set_chains, partial(find_misfits, listed=False)),
        Grade.FORCING: (find_forcing_chains,),
        Grade.WHAT_IF: (partial(find_what_ifs, promising=True),),
        Grade.LONG_WHAT_IF: (find_what_ifs,),
        Grade.DEEP_WHAT_IF: (partial(find_what_ifs, helpers=_FIRST_LOOKS),),
    },
)
"""For rules whose family brings no repertoire of its own."""
