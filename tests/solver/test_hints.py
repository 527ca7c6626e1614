import re
from itertools import pairwise
from pathlib import Path

import pytest

from gridglance.solver import (
    FRUIT,
    Board,
    GridglanceError,
    new_puzzle,
    next_hint,
    parse_board,
    solve,
    sudoku_rules,
)
from gridglance.solver.deduce import reasoning
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.techniques.fish import find_fish
from gridglance.solver.deduce.techniques.subsets import find_subsets
from gridglance.solver.model.wording import Wording
from tests.solver.hint_cases import EXAMPLES, POSITIONS, hint_for, hints_to_the_end
from tests.solver.oracle import SUDOKU_SOLUTION, fruit, is_legal, sudoku

UNMISTAKABLE_NAMES = tuple(f"<{letter} >" for letter in "abcdefghi")
SUDOKU_TECHNIQUES = "gridglance.solver.families.sudoku.techniques"
MANUAL = Path(__file__).parents[2] / "docs" / "hints.md"


def is_possible(board, cell, symbol):
    return solve(board.with_symbol(cell, symbol)).solution is not None


@pytest.mark.parametrize("technique", EXAMPLES)
def test_each_technique_is_found_and_explained(technique):
    board = POSITIONS[technique]
    hint = hint_for(board)
    assert hint.technique == technique
    assert EXAMPLES[technique][1] in hint.reason()
    assert not board.cells[hint.cell]
    assert hint.value == solve(board).solution[hint.cell]
    assert [step.places for step in hint.steps if step.places] == [((hint.cell, hint.value),)]
    assert hint.steps[-1].places
    assert f"`{technique}`" in MANUAL.read_text(encoding="utf-8")


@pytest.mark.parametrize("technique", EXAMPLES)
def test_steps_are_short_and_the_lower_levels_keep_their_secrets(technique):
    board = POSITIONS[technique]
    hint = hint_for(board, UNMISTAKABLE_NAMES)
    assert not re.search(r"r\dc\d|row \d, column|<", hint.reason(1))
    assert "<" not in hint.reason(2)
    assert UNMISTAKABLE_NAMES[hint.value - 1] in hint.steps[-1].reason
    assert hint.value not in {board.cells[cell] for cell in hint.evidence_at(2)}
    for step in hint.steps:
        veiled = step.at(2)
        assert not (veiled.removes or veiled.candidates or veiled.links or veiled.evidence)
        assert hint.value not in {board.cells[cell] for cell in veiled.cells}
        for text in step.reason, veiled.reason:
            assert text.lower().startswith(step.technique.lower())
            assert len(text.split()) <= 60


def test_a_hidden_single_shows_the_symbols_that_block_it_only_at_level_3():
    hint = hint_for(POSITIONS["hidden single"])
    assert hint.evidence == hint.evidence_at(3) == {62}
    assert hint.evidence_at(2) == {79}


def test_level_1_points_to_where_the_reasoning_starts():
    hint = hint_for(POSITIONS["X-wing"])
    assert hint.reason(1) == "Look at rows 3 and 9."
    assert hint.region == {*range(18, 27), *range(72, 81)}


@pytest.mark.parametrize("technique", ["skyscraper", "W-wing", "XY-chain", "ALS-XY-wing"])
def test_a_chains_links_join_up_and_alternate(technique):
    links = [link for step in hint_for(POSITIONS[technique]).steps for link in step.links]
    assert [link.strong for link in links] == [True, False] * (len(links) // 2) + [True]
    assert len(links) >= 3
    assert all(first.end == second.start for first, second in pairwise(links))


@pytest.mark.parametrize(
    "technique", [name for name in EXAMPLES if len(EXAMPLES[name][0]) == 81][3:]
)
def test_the_stated_eliminations_are_enough_for_the_placement(technique):
    """Follows the sentences as a player would, from the visible board alone."""
    board = POSITIONS[technique]
    hint = hint_for(board)
    stated = {
        ((int(row) - 1) * 9 + int(column) - 1, int(symbol))
        for cells, symbols in re.findall(
            r"((?:r\dc\d(?:, | and )?)+) cannot be (\d(?:(?:, | or )\d)*)", hint.reason()
        )
        for row, column in re.findall(r"r(\d)c(\d)", cells)
        for symbol in re.findall(r"\d", symbols)
    }
    assert stated == {candidate for step in hint.steps for candidate in step.removes}

    def is_single(removed):
        def fits(cell, symbol):
            legal = is_legal(board.rules, board.with_symbol(cell, symbol).cells)
            return legal and not board.cells[cell] and (cell, symbol) not in removed

        options = {symbol for symbol in range(1, 10) if fits(hint.cell, symbol)}
        places = {cell for cell in hint.steps[-1].region if fits(cell, hint.value)}
        return options == {hint.value} or places == {hint.cell}

    assert not is_single(set())
    assert is_single(stated) or technique == "BUG"


@pytest.mark.parametrize(
    ("technique", "find", "gone", "removes"),
    [
        ("naked quad", find_subsets, (range(4), range(5, 10)), (range(4, 9), range(1, 5))),
        ("hidden quad", find_subsets, (range(4, 9), range(1, 5)), (range(4), range(5, 10))),
        (
            "jellyfish",
            find_fish,
            ([cell for cell in range(36) if cell % 9 >= 4], [1]),
            ([cell for cell in range(36, 81) if cell % 9 < 4], [1]),
        ),
    ],
)
def test_patterns_of_four(technique, find, gone, removes):
    def candidates(cells, symbols):
        return position.graph.of_each(symbols, sum(1 << cell for cell in cells))

    position = Position(sudoku("0" * 81))
    position.remove(candidates(*gone))
    found = [step.removes for step in find(position, 4) if step.technique == technique]
    assert found == [candidates(*removes)]


@pytest.mark.parametrize(
    "rules", [FRUIT, sudoku_rules(6, (3, 2)), sudoku_rules(9), sudoku_rules(12)], ids=str
)
def test_hints_finish_a_new_puzzle_without_search(rules):
    *_, (board, last) = told = list(hints_to_the_end(new_puzzle(rules, "hard", seed=3)))
    assert not {"search", "mistake"} & {hint.technique for _, hint in told}
    cells = board.with_symbol(last.cell, last.value).cells
    assert all(cells)
    assert is_legal(rules, cells)


def test_reasoning_too_long_to_follow_gives_way_to_search(monkeypatch):
    monkeypatch.setattr(reasoning, "MOST_STEPS", 1)
    board = POSITIONS["X-wing"]
    hint = next_hint(board)
    assert (hint.technique, hint.value) == ("search", solve(board).solution[hint.cell])
    assert "this comes from search" in hint.reason()


def test_reasoning_that_runs_out_of_time_gives_way_to_search():
    board = POSITIONS["X-wing"]
    words, solutions = Wording(board.rules), [solve(board).solution]
    assert reasoning.reasoned_hint(board, solutions, words, None, deadline=0).technique == "search"


def test_an_expert_puzzle_needs_more_than_singles_and_no_forcing_chain():
    boards = [sudoku(), POSITIONS["X-wing"], POSITIONS["region forcing chain"]]
    assert [reasoning.is_expert(board, SUDOKU_TECHNIQUES) for board in boards] == [
        False,
        True,
        False,
    ]


def test_a_mistake_comes_first():
    hint = next_hint(sudoku().with_symbol(3, 6, entered=True).with_symbol(2, 7, entered=True))
    assert (hint.technique, hint.cell, hint.value, hint.evidence) == ("mistake", 2, 4, {4})
    assert hint.reasons == (
        "Check your entries in row 1: there is a mistake.",
        "Row 1, column 3 cannot be a 7: row 1 already has a 7.",
        "Row 1, column 3 cannot be a 7: row 1 already has a 7. It should be a 4.",
    )


def test_entries_that_fail_only_together():
    board = parse_board("+1+2..\n..+3.\n....\n....")
    hint = next_hint(board)
    assert (hint.technique, hint.cell) == ("mistake", 6)
    assert "together with your other entries" in hint.reason(2)
    assert is_possible(Board(board.rules, board.cells), hint.cell, hint.value)


def test_a_free_choice_is_called_one():
    hints = [hint for _, hint in hints_to_the_end(sudoku("0" * 16))]
    assert hints[0].technique == "search"
    assert "more than one solution" in hints[0].reason(2)


def test_no_hint_for_a_finished_or_impossible_board():
    assert next_hint(sudoku(SUDOKU_SOLUTION)) is None
    assert next_hint(fruit("11" + "0" * 62)) is None


@pytest.mark.parametrize(
    ("names", "phrase"),
    [("ABCDEFGHI", "is an F."), ([f"picture {n}" for n in range(1, 10)], "is picture 6.")],
)
def test_symbols_are_called_what_the_player_sees(names, phrase):
    hint = next_hint(POSITIONS["last cell"], names)
    assert hint.reason().endswith(phrase)
    assert "the one symbol" in hint.reason(2)


def test_there_are_three_levels():
    with pytest.raises(GridglanceError, match="levels"):
        next_hint(sudoku()).reason(0)
