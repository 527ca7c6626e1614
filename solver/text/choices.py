"""The puzzles that some typed rows could be."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from gridglance.solver.families import FAMILIES
from gridglance.solver.model.family import Family
from gridglance.solver.model.rules import Rules
from gridglance.solver.text.spelling import usual_spelling


class Choices:
    """Each puzzle's rules stand here only for its size and its symbols."""

    def __init__(self, puzzles: Iterable[Rules]) -> None:
        ordered = sorted(puzzles, key=lambda rules: (rules.size, rules.symbols))
        self.by_size = {
            rules.size: tuple(other for other in ordered if other.size == rules.size)
            for rules in ordered
        }
        """Fewest symbols first: a board is the first puzzle that has all of its symbols."""
        self.size_by_cell_count = {size * size: size for size in self.by_size}
        self.spellings = [usual_spelling(rules) for rules in ordered]
        self.names = {
            name: str(symbol)
            for rules in ordered
            for name, symbol in (
                *((noun, symbol) for symbol, noun in enumerate(rules.nouns, 1)),
                *rules.other_names.items(),
            )
            if len(name) > 1 and name.isalpha()
        }
        """A symbol's name in lower case -> its number."""
        self.shortest_row = ordered[0].size
        self.shortest_wide_row = min((r.size for r in ordered if r.symbols > 9), default=1000)
        """Words in a line from which "12" is one cell, not two."""


@cache
def choices_for(family: Family | None = None, *, with_regions: bool = False) -> Choices:
    """Those of one family, or those that need no `# puzzle:` line."""
    return Choices(
        own.plain_rules(size)
        for own in ([family] if family else FAMILIES)
        if family or own.typed_sizes
        for size in (own.sizes if family or with_regions else own.typed_sizes)
    )
