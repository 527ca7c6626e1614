"""What the rules may and may not do with doubtful variables, on probabilities that are set."""

from dataclasses import replace

import numpy as np
import pytest

from gridglance.solver import Board, GridglanceError, Markings, new_puzzle, parse_board, solve
from gridglance.solver.families import family_named
from gridglance.vision.decode.decoding import decode
from gridglance.vision.decode.priors import puzzle_score
from gridglance.vision.decode.search import Variables, search
from gridglance.vision.decode.status import likeliest
from gridglance.vision.image.grid import UNIT_SQUARE
from gridglance.vision.measure.digit_board import plain_lettering
from gridglance.vision.options import Corrections
from gridglance.vision.reading import (
    Evidence,
    GridCandidate,
    MarkingChoice,
    Styles,
    Symbols,
    Unexplained,
)

SPARSE = parse_board(
    "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
)
MINIMAL = parse_board(
    "400000805030000000000700000020000060000080400000010000000603070500200000104000000"
)


def reading_of(board, doubts=(), hidden=(), told=(), styles=None, pinned=None, **more):
    """`doubts` maps a cell to its symbols' probabilities."""
    size = board.rules.size
    probabilities = np.eye(board.rules.symbols + 1)[list(board.cells)]
    for cell, chances in dict(doubts).items():
        probabilities[cell] = [chances.get(symbol, 0) for symbol in range(probabilities.shape[1])]
    covered = np.isin(np.arange(size * size), hidden) * more.pop("cover", 1.0)
    symbols = Symbols(probabilities, covered, covered * 0, styles, plain_lettering(size))
    candidate = GridCandidate.between(UNIT_SQUARE * 400, size)
    evidence = Evidence(
        board.rules.name, candidate, (MarkingChoice(0, board.rules.markings),), symbols
    )
    return decode(replace(evidence, **more), Corrections(dict(told), markings=pinned))


def judged(reading, look=0.999):
    return likeliest([replace(reading, score=puzzle_score(reading.facts, look))])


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


def test_a_correction_that_could_go_two_ways_gets_no_answer(twins):
    board, cell, first, second, wrong = twins
    assert reading_of(board, {cell: {wrong: 0.6, first: 0.4}}).cells[cell] == first
    torn = reading_of(board, {cell: {wrong: 0.6, first: 0.25, second: 0.15}})
    assert (torn.refusal.status, torn.is_proved, torn.doubtful) == ("unsure", False, {cell})


def test_a_doubt_that_decides_the_answer_is_not_answered(twins):
    board, cell, first, second, wrong = twins
    assert reading_of(board, {cell: {first: 0.6, wrong: 0.4}}).is_proved
    assert reading_of(board, {cell: {first: 0.6, second: 0.4}}).refusal.status == "unsure"


def test_a_doubt_goes_only_if_the_rules_exclude_the_other_readings(twins):
    board, cell, first, second, wrong = twins
    settled = reading_of(board, {cell: {first: 0.8, wrong: 0.2}})
    assert not settled.doubtful and settled.confidence[cell] == pytest.approx(1)
    assert reading_of(board, {cell: {first: 0.75, wrong: 0.1, second: 0.15}}).doubtful == {cell}
    assert reading_of(board, {cell: {first: 0.6, wrong: 0.4}}).doubtful == {cell}
    assert reading_of(board, {cell: {first: 0.4, wrong: 0.6}}).doubtful == {cell}
    assert reading_of(board, {cell: {first: 0.8, wrong: 0.2}}, hidden=[cell]).doubtful == {cell}


def test_a_doubtful_sign_is_weighed_as_a_doubtful_digit_is():
    def with_signs(board, signs):
        return Board(family_named("tango").rules(6, Markings(signs=signs)), board.cells)

    def flipped(board):
        signs = board.rules.markings.signs
        for sign in signs:
            other = sign._replace(same=not sign.same)
            yield board, with_signs(board, tuple(other if s == sign else s for s in signs))

    pairs = (pair for seed in range(20) for pair in flipped(new_puzzle("tango", "hard", seed)))
    board, rival = next(pair for pair in pairs if solve(pair[1]).status == "solved")

    def read(share):
        cost = np.log(share / (1 - share))
        choices = MarkingChoice(0, board.rules.markings), MarkingChoice(cost, rival.rules.markings)
        return reading_of(board, markings=choices)

    assert read(0.62).refusal.status == "unsure"
    assert (read(0.95).board, read(0.95).is_proved) == (board, True)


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


def test_a_broken_board_is_the_players_to_mend_unless_much_of_it_is_hidden():
    broken, empty = SPARSE.with_symbol(0, 3), [c for c in range(1, 81) if not SPARSE.cells[c]]
    assert reading_of(broken, hidden=empty[:2]).refusal is None
    assert reading_of(broken, hidden=empty[:9]).refusal.status == "unsure"


def test_a_symbol_that_shows_through_its_cover_counts_only_without_a_rival(twins):
    board, cell, first, second, wrong = twins
    assert reading_of(board, {cell: {first: 0.95, wrong: 0.05}}, hidden=[cell]).is_proved
    assert reading_of(board, {cell: {first: 0.95, second: 0.05}}, hidden=[cell]).refusal


def test_only_a_doubt_leaves_room_for_a_missed_symbol():
    loose = MINIMAL.with_symbol(0, 0)
    assert not reading_of(loose).may_have_missed
    assert reading_of(loose, {1: {0: 0.8, 8: 0.2}}).may_have_missed


def test_unknown_marks_refuse_all_but_a_proved_board_whose_boxes_are_seen():
    arrows = {"unexplained": Unexplained(1, "it has arrows"), "plain_rules_may_settle": True}
    assert judged(reading_of(MINIMAL, **arrows)).refusal is None
    refusal = judged(reading_of(MINIMAL.with_symbol(0, 0), **arrows), 0.5).refusal
    assert (refusal.status, refusal.reason) == ("unsupported", "it has arrows")
    latin = parse_board("1.3.\n.4..\n..4.\n.3.1")
    assert judged(reading_of(latin, **arrows), 0.5).refusal is None
    assert judged(reading_of(latin, **arrows | {"plain_rules_may_settle": False}), 0.5).refusal


def test_symbols_that_ignore_the_rules_are_another_game():
    jumbled = Board(SPARSE.rules, tuple(cell and cell % 3 + 1 for cell in SPARSE.cells))
    assert judged(reading_of(jumbled), 0.9).refusal.status == "unsupported"
    assert judged(reading_of(SPARSE.with_symbol(0, 3)), 0.9).refusal is None


@pytest.mark.parametrize(("puzzle", "advice"), [("fruit", "puzzle"), ("sudoku", "corners")])
def test_two_readings_that_score_alike_are_not_chosen_between(puzzle, advice):
    best, other = replace(reading_of(SPARSE), score=8), reading_of(new_puzzle(puzzle, "easy", 1))
    assert likeliest([replace(other, score=5), best]) is best
    refusal = likeliest([replace(other, score=7), best]).refusal
    assert (refusal.status, refusal.advice) == ("unsure", advice)


def test_another_familys_reading_is_a_rival_though_it_has_no_answer_yet():
    covered = reading_of(new_puzzle("fruit", "hard", 1), unread="its signs are covered")
    readings = [replace(covered, score=2), replace(reading_of(SPARSE), score=3)]
    assert likeliest(readings).refusal.status == "unsure"


def test_told_markings_are_pinned_and_must_fit():
    diagonal = Markings(diagonals=True)
    reading = reading_of(SPARSE, pinned=diagonal, unread="its cages could not be made out")
    assert (reading.rules.markings.diagonals, reading.refusal) == (True, None)
    with pytest.raises(GridglanceError, match="regions"):
        reading_of(SPARSE, pinned=Markings(regions=(1, 2, 3)))


def styled(board, inks=()):
    """Black on white, but for the cells given."""
    count = len(board.cells)
    styles = Styles(np.zeros((count, 3)), np.full((count, 3), 255.0), np.sign(board.cells) * 0.13)
    styles.inks[list(inks)] = (40, 90, 220)
    return replace(styles, heights=np.full(count, 0.5))


def test_a_clashing_symbol_is_the_players_only_if_its_style_says_so():
    board = SPARSE.with_symbol(0, 3)
    assert reading_of(board, styles=styled(board, inks=[0])).entered == {0}
    assert reading_of(board, styles=styled(board)).entered == set()


def test_an_odd_symbol_is_a_given_if_only_that_makes_the_puzzle_proper():
    needed = givens(MINIMAL)[0]
    assert reading_of(MINIMAL, styles=styled(MINIMAL, inks=[needed])).is_proved
    board = MINIMAL.with_symbol(1, solve(MINIMAL).solution[1])
    assert reading_of(board, styles=styled(board, inks=[1])).entered == {1}


def test_a_wrong_entry_that_resembles_the_right_symbol_is_in_doubt():
    board, own = SPARSE.with_symbol(0, 5), {"entered": frozenset({0})}
    assert reading_of(board, {0: {5: 0.97, 4: 0.03}}, **own).doubtful == {0}
    assert reading_of(board, {0: {5: 0.97, 6: 0.03}}, **own).doubtful == set()
    assert reading_of(board, {0: {5: 0.6, 4: 0.4}}, **own).cells[0] == 4
    smudge = reading_of(board, {0: {5: 0.55, 0: 0.45}}, **own)
    assert (smudge.cells[0], smudge.entered, smudge.doubtful) == (0, set(), {0})


@pytest.mark.parametrize(("chance", "notes"), [(0.1, {4, 5}), (0.005, {4, 5}), (0.001, {5})])
def test_notes_lack_their_symbol_only_if_it_is_clearly_absent(chance, notes):
    assert reading_of(SPARSE, notes={0: np.eye(10)[5] + chance * np.eye(10)[4]}).notes == {0: notes}


@pytest.mark.parametrize(
    ("style", "entered", "doubtful"), [(1, {0, 1}, set()), (3, {0, 1}, {0}), (1, {0}, {0})]
)
def test_a_mistake_that_is_an_entry_only_for_the_rules_sake_is_in_doubt(
    monkeypatch, style, entered, doubtful
):
    divisions = [(0, frozenset()), (style, frozenset(entered))]
    monkeypatch.setattr("gridglance.vision.decode.decoding.Divisions.of", lambda *_: divisions)
    board = SPARSE.with_symbol(0, 3).with_symbol(1, solve(SPARSE).solution[1])
    reading = reading_of(board, styles=styled(board))
    assert (reading.entered, reading.doubtful) == (entered, doubtful)
    assert not reading_of(board, styles=styled(board), told={0: 3}).doubtful


@pytest.mark.parametrize("puzzle", [SPARSE, MINIMAL.with_symbol(6, 0)], ids=["one", "several"])
@pytest.mark.parametrize(
    ("cover", "spoilt", "doubtful"), [(0.02, 0.1, set()), (0.15, 0, {1}), (0, 0.5, {1})]
)
def test_a_mistake_that_may_be_a_pen_mark_is_in_doubt(puzzle, cover, spoilt, doubtful):
    board = puzzle.with_symbol(1, 3)
    styles = replace(styled(board, inks=[1]), spoilt=np.eye(81)[1] * spoilt)
    seen = {"hidden": [1], "cover": cover, "styles": styles, "entered": frozenset({1})}
    assert reading_of(board, **seen).doubtful == doubtful
    assert not reading_of(board, told={1: 3}, **seen).doubtful


def test_a_symbol_that_only_just_stands_apart_is_not_blamed_to_make_the_board_work():
    board = SPARSE.with_symbol(0, 3)

    def entries(style):
        variables = Variables(
            np.eye(10)[list(board.cells)],
            frozenset(),
            [0],
            lambda _: board.rules,
            lambda _: [(0, frozenset()), (style, frozenset({0}))],
        )
        return search(variables).best.board.entered

    assert (entries(3), entries(6)) == ({0}, set())
