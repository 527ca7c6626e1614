"""The score of a classic Sudoku on the scale of Sukaku Explainer.

That program solves by a fixed ladder of techniques, always from the lowest rung that gets any
further, and the score is that of the hardest step. Its ladder is not the order in which our hints
teach: it has no W-wing or finned fish, for one, and takes those for the chains that they are.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from gridglance.solver.deduce.bits import bit_set, members, narrow_choices, union
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.deduce.deduction import Finder
from gridglance.solver.deduce.techniques.chains import chains_in
from gridglance.solver.deduce.techniques.fish import find_fish
from gridglance.solver.deduce.techniques.forcing import find_forcing_chains
from gridglance.solver.deduce.techniques.links import Strong, Web, grouped_links, plain_links
from gridglance.solver.deduce.techniques.locked import find_locked_candidates
from gridglance.solver.deduce.techniques.subsets import find_subsets
from gridglance.solver.deduce.techniques.what_if import find_what_ifs
from gridglance.solver.families.sudoku.techniques.uniqueness import RoofSubset, find_rectangles

Finding = tuple[float, int]
"""A step's score, and the candidates that it settles: it fills those of the solution."""
Rung = Callable[[Position], Iterable[Finding]]

LENGTHS = (4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384)
"""A chain scores a tenth more for each of these that its nodes, less its two ends, exceed."""
LONGEST_CHAIN = 16
"""Strong links."""
BEYOND = 10.5
"""For a puzzle that needs chains within chains, which that program scores from 9.5 to 11.9."""


def explainer_score(position: Position) -> float | None:
    """None for a Sudoku that is not classic. Raises TimeoutError."""
    if position.rules.markings.kinds not in (("box",), ("box", "from_zero")):
        return None
    hardest = 0.0
    while position.open:
        position.check_time()
        found = next(filter(None, (_findings(rung, position) for rung in LADDER)), None)
        if not found:
            return BEYOND
        # Whatever is no harder than a step taken already is free, so all of it is done at once.
        hardest = max(hardest, min(score for score, _ in found))
        settled = union(candidates for score, candidates in found if score <= hardest)
        position = position.without(settled & ~position.solution)
        for candidate in members(settled & position.solution):
            position = position.with_true(candidate)
    return hardest


def _findings(rung: Rung, position: Position) -> list[Finding]:
    found = ((round(score, 1), own & position.open) for score, own in rung(position))
    return [finding for finding in found if finding[1]]


def _hidden_singles(position: Position) -> Iterator[Finding]:
    for candidates, _, group in position.demands:
        if group and (candidates & position.open).bit_count() == 1:
            is_last = (position.graph.groups[group] & position.empty).bit_count() == 1
            yield 1.0 if is_last else 1.2 if group.kind == "box" else 1.5, candidates


def _naked_singles(position: Position) -> Iterator[Finding]:
    for candidates, _, group in position.demands:
        if not group and (candidates & position.open).bit_count() == 1:
            yield 2.3, candidates


def _direct_locking(position: Position) -> Iterator[Finding]:
    """Locked candidates that at once leave a hidden single in a group of the same kind."""
    for step in find_locked_candidates(position):
        for candidates, _, group in position.demands:
            if group and group.kind == step.group.kind and candidates & step.removes:
                left = candidates & position.open & ~step.removes
                if left.bit_count() == 1:
                    yield 1.7 if group.kind == "box" else 1.9, left


def _direct_hidden_subsets(position: Position, size: int, score: float) -> Iterator[Finding]:
    """Hidden subsets that at once leave a hidden single in their own group."""
    graph = position.graph
    for cells in graph.groups.values():
        places = {symbol: graph.places(position.open, symbol) & cells for symbol in graph.symbols}
        for _, taken in narrow_choices(places, size, size):
            for symbol, own in places.items():
                if (own & ~taken).bit_count() == 1:
                    yield score, graph.of(symbol, own & ~taken)


def _locking(position: Position) -> Iterator[Finding]:
    for step in find_locked_candidates(position):
        yield 2.6 if step.group.kind == "box" else 2.8, step.removes


def _named(find: Finder, technique: str, score: float) -> Rung:
    return lambda position: ((score, s.removes) for s in find(position) if s.technique == technique)


def _subsets(size: int, technique: str, score: float) -> Rung:
    return _named(partial(find_subsets, size=size), technique, score)


def _fish(size: int, technique: str, score: float) -> Rung:
    return _named(partial(find_fish, size=size, fin_lines=0), technique, score)


def _by_symbol(position: Position, links: Sequence[Strong]) -> Iterator[list[Strong]]:
    for own in map(position.graph.of, position.graph.symbols):
        yield [link for link in links if link.off & own and link.on & own]


def _strong_links(position: Position, count: int, score: float) -> Iterator[Finding]:
    """A chain on one symbol. It scores more for each kind of group that its links lie in."""
    plain = position.measure(plain_links)
    grouped = plain + position.measure(grouped_links)
    for links in (*_by_symbol(position, plain), *_by_symbol(position, grouped)):
        for chain in chains_in(position, Web(position, links), count):
            kinds = {link.group.kind for link in chain.links if link.group}
            is_grouped = any((link.off | link.on).bit_count() > 2 for link in chain.links)
            more = 3 if is_grouped else len(kinds - {"box"}) + ("box" in kinds) - 1
            yield score + more / 10, chain.removes


def _wings(position: Position, size: int, score: float) -> Iterator[Finding]:
    """A cell with two candidates, against `size` cells of a group with one symbol to spare."""
    graph, options = position.graph, position.measure(options_of)
    pairs = [(cell, own) for cell, own in options.items() if own.bit_count() == 2]
    for group in graph.groups:
        own = {cell: options[cell] for cell in group.cells if cell in options}
        for cells, held in narrow_choices(own, size, size + 1):
            locked = graph.at(bit_set(cells)) & position.open
            for cell, pair in pairs:
                if pair & ~held or cell in cells:
                    continue
                both = locked | position.at(cell)
                tied = [
                    symbol
                    for symbol in members(pair)
                    if not locked
                    & graph.of(symbol)
                    & ~graph.conflicts[graph.candidate(cell, symbol)]
                ]
                # With both of the cell's symbols tied, each symbol of the wing is used once.
                used = held if len(tied) == 2 else pair & ~(1 << tied[0]) if tied else 0
                # Wings of four and five cells score more the nearer their fullest cell is to three.
                fullest = max(options[one].bit_count() for one in cells)
                more = max(size - 2 - abs(fullest - 3), 0) / 10 if size < 5 else 0
                yield (
                    score + more,
                    union(position.sight(both & graph.of(one)) for one in members(used)),
                )


def _rectangles(position: Position) -> Iterator[Finding]:
    for step in find_rectangles(position):
        if step.technique == "unique rectangle":
            yield 4.6 if isinstance(step, RoofSubset) else 4.5, step.removes


def _graves(position: Position) -> Iterator[Finding]:
    """But for a few candidates, all would be in twos. One of those few must be true."""
    graph, demands = position.graph, position.demands
    odd = position.open
    for candidates, _, _ in demands:
        if (candidates & position.open).bit_count() == 2:
            odd &= ~candidates
    if odd and all((own & position.open & ~odd).bit_count() in (0, 2) for own, _, _ in demands):
        cells = graph.cells_in(odd)
        if len(cells) == 1:
            yield 5.6, position.at(cells[0]) & ~odd
            return
        yield 5.7, position.sight(odd)
        both = graph.at(bit_set(cells))
        for candidates, _, group in demands if len(cells) == 2 else ():
            if group and not candidates & (position.open & ~both | odd):
                yield 5.7, both & ~odd & ~candidates


def _for_length(nodes: int) -> float:
    return sum(nodes - 2 > length for length in LENGTHS) / 10


def _chains(position: Position) -> Iterator[Finding]:
    def score(links: Sequence[Strong]) -> float:
        first, last = links[0].off, links[-1].on
        on_one_symbol = (
            len(position.graph.symbols_in(union(own.off | own.on for own in links))) == 1
        )
        if position.sight(first) & last:
            is_pure = on_one_symbol or not any(link.group for link in links)
            return (6.5 if is_pure else 7.0) + _for_length(2 * len(links))
        # Unless the ends are one candidate, what is removed starts and ends the chain.
        nodes = 2 * len(links) + 2 * (first != last)
        return (6.6 if on_one_symbol else 7.0) + _for_length(nodes)

    plain = position.measure(plain_links)
    for links in (*_by_symbol(position, plain), [own for own in plain if not own.group], plain):
        for chain in chains_in(position, Web(position, links), LONGEST_CHAIN):
            yield score(chain.links), chain.removes


def _nishio(position: Position) -> Iterator[Finding]:
    """A what-if that follows one symbol only."""
    for symbol in position.graph.symbols:
        own = position.graph.of(symbol)
        alone = position.without(~own)
        alone.demands = [demand for demand in position.demands if not demand.candidates & ~own]
        yield from _what_ifs(alone, 7.5)


def _forcing_chains(position: Position) -> Iterator[Finding]:
    web = Web(position, position.measure(plain_links), position.open)
    for chain in find_forcing_chains(position, web):
        nodes = sum(2 * len(path) + 2 for path in chain.paths.values())
        yield 8.0 + _for_length(nodes), chain.removes


def _what_ifs(
    position: Position, score: float, helpers: Sequence[Finder] = ()
) -> Iterator[Finding]:
    for step in find_what_ifs(position, helpers=helpers):
        # Each candidate that it fills in or rules out on the way is a node.
        used = union(move.filled | move.premises for move in step.moves) | step.dead_end.candidates
        yield score + _for_length((used & position.open).bit_count() + 2), step.removes


_PATTERNS_WITHIN = (
    find_locked_candidates,
    partial(find_subsets, size=2),
    partial(find_fish, size=2, fin_lines=0),
)


def _xy_wings(position: Position) -> Iterator[Finding]:
    in_cells = [link for link in position.measure(plain_links) if not link.group]
    for chain in chains_in(position, Web(position, in_cells), 3):
        if chain.technique == "XY-wing":
            yield 4.2, chain.removes


LADDER: tuple[Rung, ...] = (
    _hidden_singles,
    _direct_locking,
    partial(_direct_hidden_subsets, size=2, score=2.0),
    _naked_singles,
    partial(_direct_hidden_subsets, size=3, score=2.5),
    _locking,
    _subsets(2, "naked pair", 3.0),
    _fish(2, "X-wing", 3.2),
    _subsets(2, "hidden pair", 3.4),
    _subsets(3, "naked triple", 3.6),
    _fish(3, "swordfish", 3.8),
    _subsets(3, "hidden triple", 4.0),
    partial(_strong_links, count=2, score=4.0),
    _xy_wings,
    partial(_wings, size=2, score=4.4),
    _rectangles,
    _subsets(4, "naked quad", 5.0),
    _fish(4, "jellyfish", 5.2),
    _subsets(4, "hidden quad", 5.4),
    partial(_strong_links, count=3, score=5.4),
    partial(_wings, size=3, score=5.5),
    _graves,
    partial(_strong_links, count=4, score=5.8),
    partial(_wings, size=4, score=6.2),
    partial(_wings, size=5, score=6.6),
    _chains,
    partial(_wings, size=6, score=7.5),
    _nishio,
    _forcing_chains,
    partial(_what_ifs, score=8.5),
    partial(_what_ifs, score=9.0, helpers=_PATTERNS_WITHIN),
)
