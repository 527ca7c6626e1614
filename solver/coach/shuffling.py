"""The same puzzle in another guise."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from gridglance.solver.families import family_of
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import Inequality, Sign
from gridglance.solver.model.rules import Rules


def shuffled(board: Board, random: Random) -> Board:
    """The givens turned, mirrored and relabelled, as far as the rules allow."""
    rules, marks = board.rules, board.rules.markings
    moved = _moves(rules, random)
    sources = sorted(range(rules.cell_count), key=moved.__getitem__)
    symbols = list(range(1, rules.symbols + 1))
    if not (marks.cages or marks.math_cages or marks.inequalities):
        random.shuffle(symbols)

    def cells(own: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(moved[cell] for cell in own)

    marks = replace(
        marks,
        regions=tuple(marks.regions[cell] for cell in sources) if marks.regions else (),
        cages=tuple(cage._replace(cells=cells(cage.cells)) for cage in marks.cages),
        math_cages=tuple(cage._replace(cells=cells(cage.cells)) for cage in marks.math_cages),
        signs=tuple(Sign(moved[one], moved[other], same) for one, other, same in marks.signs),
        inequalities=tuple(Inequality(*cells(own)) for own in marks.inequalities),
    )
    givens = (board.givens.cells[cell] for cell in sources)
    return Board(family_of(rules).rules(rules.size, marks), tuple([0, *symbols][n] for n in givens))


def _moves(rules: Rules, random: Random) -> list[int]:
    """Where each cell goes."""
    size, box = rules.size, rules.box
    if box and rules.markings.kinds == ("box",):
        rows, columns = (_within_bands(size, band, random) for band in box)
    else:
        rows, columns = (list(range(size))[:: random.choice((1, -1))] for _ in range(2))
    if (not box or box[0] == box[1]) and random.random() < 0.5:
        return [column * size + row for row in rows for column in columns]
    return [row * size + column for row in rows for column in columns]


def _within_bands(size: int, band: int, random: Random) -> list[int]:
    firsts = random.sample(range(0, size, band), size // band)
    return [first + line for first in firsts for line in random.sample(range(band), band)]
