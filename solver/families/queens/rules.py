"""The rules of Queens. Symbol 1 is a queen, and every other cell stays empty."""

from __future__ import annotations

from gridglance.solver.model.constraints import Count
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules, lines, side_by_side

NAME = "queens"
QUEEN = 1


def build(size: int, markings: Markings) -> Rules:
    if not markings.regions:
        raise GridglanceError(
            "A Queens puzzle needs its regions, as in '# regions: AABB ACCB ...'."
        )
    areas = [(line.kind, line.number, line.cells) for line in lines(size)]
    areas += [("region", number, cells) for number, cells in enumerate(markings.region_cells, 1)]
    return Rules(
        name=NAME,
        size=size,
        symbols=1,
        groups=(),
        pairs=side_by_side(size) + _corner_to_corner(size),
        nouns=("queen",),
        category="queen",
        spellings={"letters": "Q", "emoji": "👑"},
        given_shares=(0, 0, 0),
        markings=markings,
        constraints=tuple(Count(cells, QUEEN, 1, 1, kind, n) for kind, n, cells in areas),
        leaves_blanks=True,
        other_names={"♛": QUEEN, "♕": QUEEN},
        pairing="touching it",
    )


def _corner_to_corner(size: int) -> tuple[tuple[int, int], ...]:
    lefts = [cell for cell in range(size * (size - 1)) if (cell + 1) % size]
    return tuple(pair for n in lefts for pair in ((n, n + size + 1), (n + 1, n + size)))
