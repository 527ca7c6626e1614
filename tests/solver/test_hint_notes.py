from dataclasses import replace
from random import Random

import pytest

from gridglance.solver import solve
from gridglance.solver.deduce.notes import find_lost_notes
from tests.solver.hint_cases import POSITIONS, hint_for
from tests.solver.oracle import brute_force, is_legal, sudoku


def fully_noted(board):
    def fitting(cell):
        symbols = range(1, board.rules.symbols + 1)
        return {s for s in symbols if is_legal(board.rules, board.with_symbol(cell, s).cells)}

    return replace(board, notes={c: fitting(c) for c, held in enumerate(board.cells) if not held})


def rubbed_out(board, candidates):
    for cell, symbol in candidates:
        board = board.with_notes(cell, board.notes_at(cell) - {symbol})
    return board


def keeping(board, wanted):
    notes = board.notes.items()
    return replace(board, notes={c: {s for s in own if wanted(c, s)} for c, own in notes})


def in_two_places_of_a_box(board):
    def wanted(cell, symbol):
        box = board.rules.groups_of[cell][2]
        return sum(symbol in board.notes_at(other) for other in box.cells) == 2

    return keeping(board, wanted)


def at_random(board):
    random = Random(1)
    return keeping(board, lambda *_: random.random() < 0.5)


X_WING = fully_noted(POSITIONS["X-wing"])
OPENING = fully_noted(POSITIONS["empty rectangle"])
PARTIAL_STYLES = [
    in_two_places_of_a_box,
    at_random,
    lambda board: keeping(board, lambda _, symbol: symbol <= 6),
]


def test_a_hint_skips_the_eliminations_that_the_player_has_made():
    first = hint_for(X_WING)
    assert first.technique == "X-wing"
    second = hint_for(rubbed_out(X_WING, first.steps[0].removes))
    assert (len(second.steps), second.cell, second.value) == (1, first.cell, first.value)
    assert "your notes" in second.reason()


def test_notes_in_only_some_cells_count_if_they_are_full_there():
    removes = hint_for(X_WING).steps[0].removes
    noted = {cell for cell, _ in removes} | set(list(X_WING.notes)[:4])
    board = keeping(rubbed_out(X_WING, removes), lambda cell, _: cell in noted)
    assert len(hint_for(board).steps) == 1


def test_a_long_hint_shortens_as_the_player_follows_it():
    board = fully_noted(POSITIONS["ALS chain"])
    told = set()
    while len((hint := hint_for(board)).steps) > 1:
        removes = next(step.removes for step in hint.steps if step.removes)
        assert not told & set(removes)
        told |= set(removes)
        board = rubbed_out(board, removes)
    assert told
    assert hint.value == solve(board).solution[hint.cell]


@pytest.mark.parametrize("cell", list(X_WING.notes)[::4])
def test_a_lost_note_is_found_and_misleads_no_hint(cell):
    solution = solve(X_WING).solution
    board = rubbed_out(X_WING, [(cell, solution[cell])])
    assert find_lost_notes(board, solution) == {cell}
    assert hint_for(board).steps[0] == hint_for(X_WING).steps[0]


def test_a_hint_says_when_the_notes_lack_its_symbol():
    hint = hint_for(X_WING)
    board = rubbed_out(X_WING, [(hint.cell, hint.value)])
    assert hint_for(board).reason() == f"{hint.reason()} Your notes there lack it."


def test_notes_that_cannot_be_right_change_nothing():
    board = replace(X_WING, notes={cell: range(1, 10) for cell in X_WING.notes})
    assert hint_for(board) == hint_for(X_WING)
    assert not find_lost_notes(board, solve(board).solution)


@pytest.mark.parametrize("style", PARTIAL_STYLES)
@pytest.mark.parametrize("full", [X_WING, OPENING])
def test_a_player_who_notes_only_some_candidates_is_neither_nagged_nor_trusted(full, style):
    board, solution = style(full), solve(full).solution
    assert any(solution[cell] not in own for cell, own in board.notes.items())
    assert not find_lost_notes(board, solution)
    assert hint_for(board) == hint_for(full)


def test_with_several_solutions_a_rubbed_out_note_that_one_of_them_needs_is_not_trusted():
    board = fully_noted(sudoku("1234000000000000"))
    solutions = list(brute_force(board.rules, board.cells))
    for cell, own in board.notes.items():
        rubbed = rubbed_out(board, [(cell, symbol) for symbol in sorted(own)[1:]])
        hint = hint_for(rubbed)
        assert hint.technique == "search" or all(s[hint.cell] == hint.value for s in solutions)
