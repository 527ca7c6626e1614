"""The rules of Tango, and of Binairo, which is Tango with no signs."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations

from gridglance.solver.model.constraints import Count, Same, Unlike
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import KEPT_RULES, Rules, lines

NAME = "tango"
LONGEST_RUN = 2
SPELLINGS = {"letters": "SM", "emoji": "🌞🌙", "korean": "해달"}


@lru_cache(KEPT_RULES)
def build(size: int, markings: Markings) -> Rules:
    groups = lines(size, copies=size // 2)
    runs = [
        Count(line.cells[start : start + LONGEST_RUN + 1], symbol, 0, LONGEST_RUN, "run")
        for line in groups
        for start in range(size - LONGEST_RUN)
        for symbol in (1, 2)
    ]
    alike = [Same((first, second)) for first, second, same in markings.signs if same]
    unlike = [
        Unlike(first.cells + second.cells, (first.name, second.name))
        for first, second in combinations(groups, 2)
        if markings.distinct and first.kind == second.kind
    ]
    return Rules(
        name=NAME,
        size=size,
        symbols=2,
        groups=groups,
        pairs=tuple((first, second) for first, second, same in markings.signs if not same),
        nouns=("0", "1") if markings.from_zero else ("sun", "moon"),
        category="symbol",
        spellings=SPELLINGS | {"digits": "01"} if markings.from_zero else SPELLINGS,
        given_shares=(0.45, 0.33, 0) if markings.distinct else (14 / 36, 9 / 36, 4 / 36),
        markings=markings,
        constraints=(*alike, *runs, *unlike),
        other_names={"☀": 1, "☾": 2, "☽": 2},
        pairing="across the x sign",
    )
