"""Single steps, walk-throughs, ratings and the reasons for mistakes."""

from dataclasses import replace
from functools import cache

import pytest

from gridglance.solver import is_finished, new_puzzle, next_hint, parse_board, solve
from gridglance.solver.coach import apply_step, next_step, rate, walk_through, why_wrong
from gridglance.solver.model.colours import colour_names
from tests.solver.hint_cases import PATIENCE, POSITIONS, marked_puzzle
from tests.solver.test_hint_families import QUEENS, killer

SMALL = {"kenken": 4, "futoshiki": 5, "zip": 5, "slide": 3, "fruit": 8}
KINDS = ["XY-wing", "killer", "queens", "tango", *SMALL]
# Puzzles made with Gridglance, under the score that Sukaku Explainer 1.18 gave each.
RATED = {
    1.2: "042050038900001705010748006104500300600132970300074500490080017030400800060010000",
    1.7: "070000000801090400000000210000007802060002005100000000200410000590000000000705600",
    2.0: "080406100400800005001000000630000002092000001000360700000007200003001040000003070",
    2.3: "800400060040003150050010000008700040020000900000106008790500003005200004000000200",
    2.5: "400700800000960000900800200007003908000000000200000040001090560040000000678000001",
    2.8: "000000000180427030207000004091000200600005900872601453000006000308000100920053040",
    3.4: "030000008800900200010008390005000007200003800000476002000007000000301700401000060",
    4.1: "080040000023000800400070030850007002300010008000206007045023000000000000100000046",
    4.2: "000400010720000400490502307000000000000304208059200060008000003546000800000001000",
    4.4: "000700031200001900000200070607903000000007003300020040090500000001300496800006000",
    4.5: "050007000040382000902000000003000004800000630207010000000004079005870401000000020",
    5.4: "006000000500000009004392000009010205000026300008900400000050070700000006000601503",
    6.7: "030000008500008049041000000000000400000064105010009006000000260306090070072100000",
    7.1: "109020000007600010043000000000000060020460050000050730000045000400090601300200080",
    8.3: "000020300000007100790130000031000080960000200400900030018205000000076000000000004",
}


@cache
def puzzle(kind):
    if kind in SMALL:
        return new_puzzle(kind, "hard", 1, size=SMALL[kind])
    if kind == "killer":
        return new_puzzle("sudoku", "expert", 1, size=6, variants=["killer"])
    return POSITIONS.get(kind) or marked_puzzle(kind)


def assert_true(step, solution):
    assert all(solution[cell] == symbol for cell, symbol in step.places)
    assert all(solution[cell] != symbol for cell, symbol in step.removes)


@pytest.mark.parametrize("kind", KINDS)
def test_taking_one_step_at_a_time_always_moves_on_and_finishes(kind):
    board, seen = puzzle(kind), set()
    outcome = solve(board)
    while hint := next_step(board, time_limit=PATIENCE):
        (step,) = hint.steps
        assert (hint.cell, hint.value) == (step.places[0] if step.places else (None, None))
        if outcome.moves is None:
            assert_true(step, outcome.solution)
        seen.add(board)
        board = apply_step(board, step)
        assert board not in seen
    assert is_finished(board)


def test_a_step_may_only_remove_notes_and_is_not_given_twice():
    board = POSITIONS["X-wing"]
    first = next_step(board).steps[0]
    assert first.removes
    assert not first.places
    cell, symbol = first.removes[0]
    assert symbol not in apply_step(board, first).notes[cell]


def test_a_player_who_notes_only_the_cells_of_each_step_gets_on_too():
    board, told = POSITIONS["XY-wing"], set()
    while not (step := next_step(board).steps[0]).places:
        assert step.removes not in told
        told.add(step.removes)
        for cell, symbol in step.removes:
            board = board.with_notes(cell, (board.notes_at(cell) or {*range(1, 10)}) - {symbol})
    assert told


def test_notes_that_are_not_relied_on_never_get_a_step_with_nothing_to_do():
    board = POSITIONS["X-wing"]
    first, solution = next_step(board).steps[0], solve(board).solution
    sparse = replace(board, notes={cell: {solution[cell]} for cell, _ in first.removes})
    assert next_step(sparse).steps[0].removes != first.removes


@pytest.mark.parametrize("kind", KINDS)
def test_a_walk_through_is_true_and_each_board_leads_to_the_next(kind):
    board = puzzle(kind)
    outcome, walk = solve(board), walk_through(board, time_limit=PATIENCE)
    assert is_finished(walk.end)
    assert walk.stages[0].board.cells == board.cells
    boards = [*(stage.board for stage in walk.stages[1:]), walk.end]
    for stage, following in zip(walk.stages, boards, strict=True):
        assert apply_step(stage.board, stage.step).cells == following.cells
        if outcome.moves is None:
            assert_true(stage.step, outcome.solution)
    assert rate(board).hardest in {
        p.technique for s in walk.stages for p in (s.step, *s.step.parts)
    }


def test_singles_are_folded_and_the_hardest_step_is_the_crux():
    walk = walk_through(POSITIONS["XY-wing"])
    (crux,) = (stage for stage in walk.stages if stage.is_crux)
    assert crux.step.technique == rate(POSITIONS["XY-wing"]).hardest
    assert crux.board.notes
    last = walk.stages[-1]
    assert last.is_run
    assert len(last.step.places) == len(last.step.parts) > 1


def test_a_walk_through_first_takes_a_mistake_back():
    board = POSITIONS["naked pair"]
    solution, cell = solve(board).solution, board.cells.index(0)
    wrong = solution[cell] % 9 + 1
    walk = walk_through(board.with_symbol(cell, wrong, entered=True))
    assert (walk.stages[0].step.technique, walk.stages[0].step.removes) == (
        "mistake",
        ((cell, wrong),),
    )
    assert walk.end.cells == solution


def test_only_a_puzzle_with_one_solution_has_a_rating():
    several = parse_board("1...\n....\n....\n....")
    assert rate(several) is None
    assert "more than one solution" in walk_through(several).stages[0].step.reason
    assert rate(parse_board("11..\n....\n....\n....")) is None


@pytest.mark.parametrize("score", RATED)
def test_classic_sudoku_scores_as_in_sukaku_explainer(score):
    assert rate(parse_board(RATED[score])).score == score


def test_a_rating_is_of_the_givens():
    board = POSITIONS["XY-wing"]
    assert rate(walk_through(board).end) == rate(board)


@pytest.mark.parametrize("kind", ["XY-wing", "fruit", "killer", "queens", "tango"])
def test_a_wrong_entry_that_breaks_no_rule_is_led_to_a_contradiction(kind):
    board = puzzle(kind)
    solution = solve(board).solution
    entries = (
        (cell, board.with_symbol(cell, symbol, entered=True))
        for cell in range(len(solution))
        for symbol in range(1, board.rules.symbols + 1)
        if not board.cells[cell] and symbol != solution[cell]
    )
    quiet = (own for own in entries if "no solution has" in next_hint(own[1]).reason())
    for (cell, wrong), _ in zip(quiet, range(3), strict=False):
        why = why_wrong(wrong, cell, time_limit=PATIENCE)
        assert (why.technique, why.cell) == ("mistake", cell)
        settled = why.steps[-2]
        assert (cell, wrong.cells[cell]) in settled.removes or settled.places
        assert len(why.steps) <= 10
        for step in why.steps:
            assert_true(step, solution)
    assert why_wrong(wrong, (cell + 1) % len(solution)) is None


def test_a_short_contradiction_starts_from_the_entry_and_fills_no_cell():
    why = why_wrong(POSITIONS["XY-wing"].with_symbol(5, 1, entered=True))
    assert why.steps[0].supposes == ((5, 1),)
    assert "But then" in why.steps[0].reason
    assert not any(step.places for step in why.steps)


def test_a_wrong_cross_is_shown_wrong_by_the_way_to_its_queen():
    why = why_wrong(QUEENS.with_cross(1))
    assert why.steps[-2].places == ((1, 1),)
    assert "take your cross out" in why.reason()


def test_the_rule_of_45_shades_its_cages_and_counts_the_filled_cells():
    board = killer("20=r1c1,r1c2,r1c3,r1c4 13=r1c5,r1c6,r1c7", ".......4.")
    (step,) = next_hint(board).steps
    assert step.shaded == (frozenset(range(4)), frozenset(range(4, 7)))
    assert step.working == "20+13+4 = 37, and 45 \u2212 37 = 8"
    assert not step.at(2).working


def test_a_cages_combinations_are_given_once_for_all_that_they_rule_out():
    (step,) = next_step(killer("3=r1c1,r1c2")).steps
    assert step.reason.count("1+2") == 1
    assert {(0, 3), (8, 1), (8, 2), (9, 1)} <= {*step.removes}


def test_regions_are_named_by_colour_where_that_tells_them_apart():
    pink, blue, navy, white = (238, 164, 200), (146, 190, 255), (30, 50, 140), (255, 255, 255)
    assert colour_names([white, pink, white]) == ("", "pink", "")
    names = colour_names([pink, blue, navy, white])
    assert names == ("pink", "light blue", "dark blue", "white")
    reasons = " ".join(stage.step.reason for stage in walk_through(QUEENS, colours=names).stages)
    assert "pink region" in reasons
    assert "region at" not in reasons
