"""Finding a family's ways of reading a grid. Each is imported only when it is wanted."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec

from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.reading import Evidence

Proposer = Callable[[Measurements], Evidence | None]
"""Reads any grid of a size that the family has as if it were the family's, and says how badly that
fits. It never decides whose the grid is. None only where no rules can be made for it."""


def proposers_of(family: str) -> Mapping[str, Proposer]:
    """Style -> its proposer, from `PROPOSERS` in the family's propose.py, if it has one."""
    folder = f"{__package__}.{family}"
    if find_spec(folder) is None or find_spec(f"{folder}.propose") is None:
        return {}
    proposers: Mapping[str, Proposer] = import_module(f"{folder}.propose").PROPOSERS
    return proposers
