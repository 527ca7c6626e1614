"""Tango: suns (1) and moons (2), with = and x signs between neighbours."""

from __future__ import annotations

from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.constraints import Count, Same
from gridglance.solver.model.family import ALL_LEVELS, Family, Order
from gridglance.solver.model.markings import UNMARKED, Markings, Sign
from gridglance.solver.model.rules import Rules, lines, side_by_side
from gridglance.solver.search.generator import full_board

_PLAY = Filling(f"{__name__}.techniques")
LONGEST_RUN = 2
SIGN_SHARE = 1 / 6
"""The share of the edges between cells that have a sign in a new puzzle."""


def _build(size: int, markings: Markings) -> Rules:
    groups = lines(size, copies=size // 2)
    runs = [
        Count(line.cells[start : start + LONGEST_RUN + 1], symbol, 0, LONGEST_RUN, "run")
        for line in groups
        for start in range(size - LONGEST_RUN)
        for symbol in (1, 2)
    ]
    alike = [Same((first, second)) for first, second, same in markings.signs if same]
    return Rules(
        name=FAMILY.name,
        size=size,
        symbols=2,
        groups=groups,
        pairs=tuple((first, second) for first, second, same in markings.signs if not same),
        nouns=("sun", "moon"),
        category="symbol",
        spellings={"letters": "SM", "emoji": "🌞🌙", "korean": "해달"},
        given_shares=(14 / 36, 9 / 36, 4 / 36),
        markings=markings,
        constraints=(*alike, *runs),
        other_names={"☀": 1, "☾": 2, "☽": 2},
        pairing="across the x sign",
    )


def _finished_board(order: Order) -> Board:
    cells = full_board(_build(order.size, UNMARKED), order.random).cells
    edges = side_by_side(order.size)
    signed = order.random.sample(edges, round(SIGN_SHARE * len(edges)))
    signs = tuple(Sign(first, second, cells[first] == cells[second]) for first, second in signed)
    return Board(_build(order.size, Markings(signs=signs)), cells)


FAMILY: Family = Family(
    name="tango",
    title="Tango",
    how_to_play=(
        "Each row and column holds as many suns as moons, never three alike in a line; "
        "= joins equal neighbours, and x different ones."
    ),
    sizes=(4, 6, 8, 10),
    build=_build,
    play=_PLAY,
    levels=ALL_LEVELS,
    default_size=6,
    noun="Tango puzzle",
    takes=("signs",),
    invent=lambda order: _PLAY.thinned(lambda: _finished_board(order), order.level, order.random),
)
