"""Finding how a family is drawn: `DRAWING` in the `draw.py` of its folder."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from gridglance.solver.model.rules import Rules
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.reading import Look


def drawing_of(rules: Rules) -> Drawing:
    """A program's own rules get digits in a plain grid."""
    return _drawing_named(rules.name)


def stock_look(rules: Rules) -> Look:
    """How to show the symbols where no screenshot does."""
    return drawing_of(rules).stock_look(rules)


@cache
def _drawing_named(family: str) -> Drawing:
    folder = f"{__package__}.{family}"
    if family.isidentifier() and find_spec(folder) and find_spec(f"{folder}.draw"):
        return cast(Drawing, import_module(f"{folder}.draw").DRAWING)
    return Drawing()
