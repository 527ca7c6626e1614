"""Each family's way of reading a placed grid, and its own art, in the folder of its name."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from gridglance.solver.model.rules import Rules
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.lettered import plain_lettering
from gridglance.vision.reading import Evidence, Look


class Reader(Protocol):
    """What a family's folder gives."""

    def propose(self, cells: Cells) -> Iterator[Evidence]:
        """Yields nothing for another family's board."""

    def stock_look(self, rules: Rules) -> Look:
        """How to show the symbols where no screenshot does."""


@cache
def reader_of(family: str) -> Reader | None:
    """None for the name of a program's own rules."""
    module = f"{__name__}.{family}"
    is_ours = family.isidentifier() and find_spec(module) is not None
    return cast(Reader, import_module(module)) if is_ours else None


def stock_look(rules: Rules) -> Look:
    reader = reader_of(rules.name)
    return reader.stock_look(rules) if reader else plain_lettering(rules.symbols)
