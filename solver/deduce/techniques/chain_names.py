"""What a chain is called, after HoDoKu and SudokuWiki, and how hard it is."""

from __future__ import annotations

from collections.abc import Sequence

from gridglance.solver.deduce.bits import lowest
from gridglance.solver.deduce.graph import ConstraintGraph
from gridglance.solver.deduce.techniques.links import Strong

TWO_STRINGS = {
    "skyscraper": 10.0,
    "two-string kite": 10.5,
    "turbot fish": 11.0,
    "empty rectangle": 12.5,
}
"""Two strong links on one symbol, with their efforts."""
PATTERNS = TWO_STRINGS | {"XY-wing": 11.0, "W-wing": 12.0, "XYZ-wing": 13.0}
_STARTING_EFFORTS = {"X-chain": 5.0, "XY-chain": 5.0, "grouped X-chain": 6.0}
STARTING_EFFORT = 8.0
"""Of any other chain, before that of its links."""


def effort(chain_name: str, links: Sequence[Strong]) -> float:
    if chain_name in PATTERNS:
        return PATTERNS[chain_name]
    return _STARTING_EFFORTS.get(chain_name, STARTING_EFFORT) + sum(link.effort for link in links)


def name(graph: ConstraintGraph, links: Sequence[Strong]) -> str:
    if any(link.locked for link in links):
        return _with_sets(graph, links)
    nodes = [node for link in links for node in (link.off, link.on)]
    symbols = [graph.symbol(lowest(node)) for node in nodes]
    is_grouped = any(node.bit_count() > 1 for node in nodes)
    in_cell = [link.group is None for link in links]
    # The named patterns speak of a group's only symbol of a kind, and of cells that see each other.
    is_latin = not (graph.wide_limits_of[lowest(nodes[0])] or graph.rules.leaves_blanks)
    is_closed = symbols[0] == symbols[-1]
    is_spread = len({graph.cell(lowest(node)) for node in nodes}) == len(nodes) - sum(in_cell)
    if len(set(symbols)) == 1:
        if (
            len(links) == 2
            and is_latin
            and is_spread
            and (found := _two_strings(links, is_grouped))
        ):
            return found
        return "grouped " * is_grouped + "X-chain"
    if all(in_cell) and is_closed:
        return "XY-wing" if len(links) == 3 and is_latin and is_spread else "XY-chain"
    is_bridged = in_cell == [True, False, True] and len(set(symbols[1:-1])) == 1
    if is_bridged and is_closed and is_latin and is_spread and not is_grouped:
        return "W-wing"
    return "grouped " * is_grouped + "alternating inference chain"


def _two_strings(links: Sequence[Strong], is_grouped: bool) -> str | None:
    lines = [link for link in links if link.group and link.group.kind in ("row", "column")]
    if is_grouped:
        is_plain_line = len(lines) == 1 and (lines[0].off | lines[0].on).bit_count() == 2
        return "empty rectangle" if is_plain_line else None
    if len(lines) < 2:
        return "turbot fish"
    kinds = {link.group.kind for link in links if link.group}
    if len(kinds) == 2:
        return "two-string kite"
    first, second = links
    is_level = (
        first.group
        and second.group
        and (first.group.cells[0] - second.group.cells[0] == lowest(first.on) - lowest(second.off))
    )
    return "skyscraper" if is_level else "turbot fish"


def _with_sets(graph: ConstraintGraph, links: Sequence[Strong]) -> str:
    # A cell with two candidates is the smallest almost locked set.
    only_sets = all(link.locked or not link.group for link in links)
    if not only_sets or graph.symbol(lowest(links[0].off)) != graph.symbol(lowest(links[-1].on)):
        return "ALS chain"
    if len(links) == 2:
        return "XYZ-wing" if _is_xyz_wing(graph, *links) else "ALS-XZ"
    return "ALS-XY-wing" if len(links) == 3 else "ALS chain"


def _is_xyz_wing(graph: ConstraintGraph, first: Strong, second: Strong) -> bool:
    """One cell with two candidates, and a set of two: a pivot with three and a wing with two."""
    if bool(first.locked) == bool(second.locked):
        return False
    locked, inner, outer = (
        (first.locked, first.on, first.off)
        if first.locked
        else (second.locked, second.off, second.on)
    )
    pivot = locked & graph.at(1 << graph.cell(lowest(inner)))
    counts = [part.bit_count() for part in (inner, outer, pivot, locked)]
    return counts == [1, 2, 3, 5] and len(graph.cells_in(locked)) == 2
