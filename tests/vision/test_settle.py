"""What the rules may and may not do with doubtful cells, on odds that the test sets."""

from dataclasses import replace

import numpy as np
import pytest

from gridglance.solver import parse_board, solve
from gridglance.vision.decode.choice import best_reading
from gridglance.vision.decode.settling import settle
from gridglance.vision.image.grid import UNIT_SQUARE, Grid
from gridglance.vision.measure.lettered import plain_lettering
from gridglance.vision.options import Corrections
from gridglance.vision.reading import Evidence, GridCandidate, Styles, Symbols

SPARSE = parse_board(
    "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
)
MINIMAL = parse_board(
    "400000805030000000000700000020000060000080400000010000000603070500200000104000000"
)


def reading_of(board, doubts=(), hidden=(), told=(), styles=None, **more):
    """`doubts` maps a cell to its symbols' probabilities."""
    size = board.rules.size
    probabilities = np.eye(board.rules.symbols + 1)[list(board.cells)]
    for cell, chances in dict(doubts).items():
        probabilities[cell] = [chances.get(symbol, 0) for symbol in range(probabilities.shape[1])]
    covered = np.isin(np.arange(size * size), hidden).astype(float)
    symbols = Symbols(probabilities, covered, covered * 0, styles, plain_lettering(size))
    grid = Grid.from_corners(UNIT_SQUARE * 400, size)
    candidate = GridCandidate(grid, np.ones((size, size)), np.zeros((2, size, size - 1)), 0)
    evidence = Evidence(board.rules.name, 0.8, candidate, (board.rules,), symbols)
    return settle(replace(evidence, **more), Corrections(dict(told)))


def givens(board):
    return [cell for cell, symbol in enumerate(board.cells) if symbol]


@pytest.fixture(scope="module")
def twins():
    """A cell in which either of two symbols makes a proper puzzle, and a third none."""
    for cell in givens(SPARSE):
        thinner = SPARSE.with_symbol(cell, 0)
        for other in givens(thinner):
            statuses = [solve(thinner.with_symbol(other, n)).status for n in range(1, 10)]
            if statuses.count("solved") > 1:
                first, second, *_ = (n for n, s in enumerate(statuses, 1) if s == "solved")
                return thinner, other, first, second, statuses.index("no_solution") + 1
    raise AssertionError


def test_a_correction_that_could_go_two_ways_is_not_made(twins):
    board, cell, first, second, wrong = twins
    assert reading_of(board, {cell: {wrong: 0.6, first: 0.4}}).cells[cell] == first
    torn = reading_of(board, {cell: {wrong: 0.6, first: 0.25, second: 0.15}})
    assert (torn.cells[cell], torn.is_proved) == (wrong, False)


def test_a_doubt_that_decides_the_answer_is_not_answered(twins):
    board, cell, first, second, wrong = twins
    assert reading_of(board, {cell: {first: 0.6, wrong: 0.4}}).is_proved
    assert reading_of(board, {cell: {first: 0.6, second: 0.4}}).refusal.status == "unsure"


def test_too_many_doubts_are_not_answered_though_they_solve():
    shaky = {cell: {SPARSE.cells[cell]: 0.8, 0: 0.2} for cell in givens(SPARSE)[:12]}
    assert "too many cells" in reading_of(SPARSE, shaky).refusal.reason
    assert reading_of(SPARSE, dict(list(shaky.items())[:4])).refusal is None


def test_a_hidden_cell_binds_the_solver_to_nothing():
    cell = SPARSE.cells.index(0)
    reading = reading_of(SPARSE.with_symbol(cell, 3), hidden=[cell])
    assert (reading.board, reading.doubtful, reading.is_proved) == (SPARSE, {cell}, True)


def test_one_of_many_solutions_is_not_drawn_over_a_hidden_given():
    covered = MINIMAL.with_symbol(0, 0)
    assert reading_of(covered).refusal is None
    assert reading_of(covered, hidden=[0]).refusal.status == "unsure"
    assert reading_of(covered, hidden=[0], told={0: 4}).board == MINIMAL


def test_a_symbol_that_shows_through_its_cover_counts_only_without_a_rival(twins):
    board, cell, first, second, wrong = twins
    assert reading_of(board, {cell: {first: 0.95, wrong: 0.05}}, hidden=[cell]).is_proved
    assert reading_of(board, {cell: {first: 0.95, second: 0.05}}, hidden=[cell]).refusal


def test_a_rule_that_we_do_not_know_refuses_only_what_is_not_proved():
    assert reading_of(MINIMAL, foreign_rule="it has arrows").refusal is None
    refusal = reading_of(MINIMAL.with_symbol(0, 0), foreign_rule="it has arrows").refusal
    assert (refusal.status, refusal.reason) == ("unsupported", "it has arrows")


def test_two_families_that_fit_alike_are_not_chosen_between():
    other = replace(SPARSE, rules=replace(SPARSE.rules, name="other"))
    assert best_reading([reading_of(other, fit=0.5), reading_of(SPARSE)]).board == SPARSE
    assert best_reading([reading_of(other), reading_of(SPARSE)]).refusal.status == "unsure"


def styled(board, papers=(), inks=()):
    """Black on white, but for the cells given."""
    count = len(board.cells)
    styles = Styles(np.zeros((count, 3)), np.full((count, 3), 255.0), np.sign(board.cells) * 0.13)
    styles.papers[list(papers)], styles.inks[list(inks)] = (70, 70, 80), (40, 90, 220)
    return replace(styles, heights=np.full(count, 0.5))


def test_a_cell_of_a_covers_colour_beside_it_is_covered_too():
    assert reading_of(SPARSE, hidden=[0, 1], styles=styled(SPARSE, [0, 1, 10])).hidden == {0, 1, 10}
    assert reading_of(SPARSE, hidden=[0], styles=styled(SPARSE, range(9))).hidden == {0}


def test_a_clashing_symbol_is_the_players_only_if_its_style_says_so():
    board = SPARSE.with_symbol(0, 3)
    assert reading_of(board, styles=styled(board, inks=[0])).entered == {0}
    assert reading_of(board, styles=styled(board)).entered == set()


def test_a_wrong_entry_that_resembles_the_right_symbol_is_in_doubt():
    board, own = SPARSE.with_symbol(0, 5), {"entered": frozenset({0})}
    assert reading_of(board, {0: {5: 0.97, 4: 0.03}}, **own).doubtful == {0}
    assert reading_of(board, {0: {5: 0.97, 6: 0.03}}, **own).doubtful == set()
