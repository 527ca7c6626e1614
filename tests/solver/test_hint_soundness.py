"""No technique may contradict any solution, whichever false candidates are gone already."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridglance.solver import solve
from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.repertoire import Grade, repertoire_in
from gridglance.solver.families import family_of
from tests.solver.hint_cases import MARKED, POSITIONS, marked_puzzle
from tests.solver.oracle import SMALL_RULES, brute_force, completes, damaged_boards

MOST_EMPTY = {4: 12, 6: 22, 8: 22, 9: 34}
"""By size: as many as the oracle can fill in every way in a moment."""


def repertoire(position):
    return repertoire_in(family_of(position.rules).play.techniques)


def eliminations(position, hardest):
    for grade, finders in repertoire(position).eliminations.items():
        for find in finders if grade <= hardest else ():
            yield from ((find, step) for step in find(position))


def check(board, solutions, random, hardest):
    # The techniques are not shown the solutions.
    position = Position(board)
    position.is_unique = len(solutions) == 1
    held = [Position(board, [solution]).safe for solution in solutions]
    false = members(position.open & ~union(held))
    position.remove(bit_set(random.sample(false, random.randint(0, len(false) // 4))))
    for step in repertoire(position).find_placements(position):
        assert all(own >> step.candidate & 1 for own in held), step.technique
    for _, step in eliminations(position, hardest):
        assert not step.removes & union(held), step.technique
        assert not step.premises & position.possible, step.technique


@settings(max_examples=25)
@given(
    st.sampled_from(SMALL_RULES).flatmap(lambda r: damaged_boards(r, MOST_EMPTY[r.size], 0)),
    st.integers(0, 999),
)
def test_no_step_contradicts_any_solution_that_the_oracle_finds(board, seed):
    check(board, list(brute_force(board.rules, board.cells)), Random(seed), max(Grade))


@pytest.mark.parametrize("technique", POSITIONS)
def test_no_step_contradicts_the_solution_of_a_hard_position(technique):
    board = POSITIONS[technique]
    outcome = solve(board)
    assert outcome.status == "solved"
    assert completes(board, outcome.solution)
    check(board, [outcome.solution], Random(technique), Grade.WHAT_IF)


@pytest.mark.parametrize("kind", MARKED)
def test_no_step_contradicts_the_solution_of_a_board_with_markings(kind):
    board, random = marked_puzzle(kind), Random(kind)
    solution = solve(board).solution
    empty = [cell for cell, symbol in enumerate(solution) if symbol and not board.cells[cell]]
    for _ in range(3):
        check(board, [solution], random, Grade.WHAT_IF)
        for cell in random.sample(empty, len(empty) // 5):
            board = board.with_symbol(cell, solution[cell])


@pytest.mark.parametrize("name", ["hidden rectangle", "what-if"])
def test_a_step_needs_no_elimination_but_its_premises(name):
    """A hint tells only the earlier steps that a step's premises call for."""
    start = Position(POSITIONS[name], [solve(POSITIONS[name]).solution])
    false = members(start.open & ~start.safe)
    later = start.without(bit_set(Random(1).sample(false, len(false) // 5)))
    leaning = {
        step.technique: (find, step)
        for find, step in eliminations(later, Grade.WHAT_IF)
        if step.premises & start.open
    }
    assert len(leaning) > 5
    for find, step in leaning.values():
        told = start.without(step.premises)
        again = union(own.removes for own in find(told))
        # Where easier reasoning now does the same, a search for the shortest may pass it by.
        easier = (own.removes for _, own in eliminations(told, Grade.LONG_WHAT_IF))
        missed = step.removes & later.open & ~again
        assert not missed or not missed & ~union(easier), step.technique
