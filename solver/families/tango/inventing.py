"""New Tango and Binairo puzzles."""

from __future__ import annotations

from gridglance.solver.families.tango.rules import build
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import UNMARKED, Markings, Sign
from gridglance.solver.model.play import Order
from gridglance.solver.model.rules import side_by_side
from gridglance.solver.search.generator import full_board

SIGN_SHARE = 1 / 6
"""The share of the edges between cells that have a sign in a new puzzle."""


def invent(order: Order, play: Filling) -> Board:
    return play.thinned(lambda: _finished_board(order), order.level, order.random)


def _finished_board(order: Order) -> Board:
    if order.variants:
        return full_board(build(order.size, Markings(distinct=True)), order.random)
    cells = full_board(build(order.size, UNMARKED), order.random).cells
    edges = side_by_side(order.size)
    signed = order.random.sample(edges, round(SIGN_SHARE * len(edges)))
    signs = tuple(Sign(first, second, cells[first] == cells[second]) for first, second in signed)
    return Board(build(order.size, Markings(signs=signs)), cells)
