"""Puzzles and positions for one technique."""

from random import Random

import pytest

from gridglance.solver import FAMILIES, GridglanceError, new_puzzle, solve
from gridglance.solver.coach import (
    next_step,
    practice_position,
    practice_puzzle,
    technique_names,
)
from gridglance.solver.coach.rating import hardest_technique
from gridglance.solver.coach.shuffling import shuffled
from tests.solver.hint_cases import PATIENCE

NAMES = [(family.name, name) for family in FAMILIES for name in technique_names(family.name)]


@pytest.mark.parametrize(("puzzle", "technique"), NAMES)
def test_the_technique_is_the_puzzles_hardest_and_the_positions_next(puzzle, technique):
    """If this fails after a change to the techniques, run tools.make_practice again."""
    position = practice_position(puzzle, technique, 1)
    assert solve(position).status == "solved"
    assert hardest_technique(position) == technique
    assert next_step(position, time_limit=PATIENCE).technique == technique


def test_the_seed_chooses_the_puzzle_and_the_name_may_be_written_any_way():
    first = practice_puzzle("sudoku", "XY-wing", 1)
    assert first == practice_puzzle(None, " xy_WING", 1) != practice_puzzle("sudoku", "XY-wing", 2)


def test_a_name_finds_its_family():
    assert practice_puzzle(None, "blocking", 1).rules.name == "queens"
    with pytest.raises(GridglanceError, match="last free cell"):
        practice_puzzle("queens", "XY-wing")
    with pytest.raises(GridglanceError, match="no techniques"):
        practice_puzzle("slide", "XY-wing")


def test_another_size_is_made_afresh():
    board = practice_puzzle("sudoku", "hidden single", 1, size=6)
    assert (board.rules.size, hardest_technique(board)) == (6, "hidden single")


@pytest.mark.parametrize(
    ("puzzle", "size", "variants"),
    [
        ("sudoku", 6, []),
        ("sudoku", 6, ["killer", "jigsaw"]),
        ("sudoku", 6, ["diagonal"]),
        ("tango", 6, []),
        ("queens", 7, []),
        ("kenken", 4, []),
        ("futoshiki", 4, []),
    ],
)
def test_a_shuffled_puzzle_is_another_with_one_solution(puzzle, size, variants):
    board, random = new_puzzle(puzzle, "medium", 1, size=size, variants=variants), Random(1)
    guises = {shuffled(board, random) for _ in range(6)}
    assert len(guises) > 2
    assert {solve(guise).status for guise in guises} == {"solved"}
