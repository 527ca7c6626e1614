import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.families.sudoku.techniques import REPERTOIRE
from tests.solver.oracle import (
    SMALL_RULES,
    SUDOKU_SOLUTION,
    damaged_boards,
    fruit,
    is_legal,
    sudoku,
)

# A position whose easiest step needs each technique, and words that its reason must hold.
EXAMPLES = {
    "last cell": (
        "000319827231768000897245310164800953529030781783000462000000000008050100900080040",
        "Row 3 has one empty cell, and lacks only a 6. So row 3, column 9 is a 6.",
    ),
    "hidden single": (
        "000283570270060000830000260002600407009020000703008026027100689008002700504876302",
        "Row 9 still needs a 9, and only column 2 can take it",
    ),
    "naked single": (
        "894630000070580000205497800967325481582714000001869275008203000029106008750908120",
        "its row already has 1, 2, 5, 7, 8 and 9, and its column already has 3 and 6.",
    ),
    "locked candidates": (
        "905000824240000076008004150106000502007000000009800607602503000000002060004060295",
        "uses up the 3 of the bottom-left box, so r8c1, r8c2 and r8c3 cannot be 3.",
    ),
    "naked pair": (
        "894630000070580000205497800967325481582714000001869275008203000029106008750948120",
        "r3c9 and r9c9 can only be 3 or 6. They use up both, so r2c9 and r5c9 cannot be 3 or 6",
    ),
    "naked triple": (
        "836500001004000003071300006495103260187000354362054190608400739049030612003090845",
        "r2c1, r2c2 and r2c7 can only be 2, 5 or 9.",
    ),
    "hidden triple": (
        "005000708700008069890067300007005642000012987000706531342009176000070090070004000",
        "1, 6 and 9 can only go in r9c1, r9c3 and r9c4.",
    ),
    "X-wing": (
        "300817005108524000075369810802653000739241586650978300500432098900185000080796150",
        "In rows 3 and 9, 2 can only go in columns 1 and 9.",
    ),
    "XY-wing": (
        "687350000315049800429708503004027398293584100070930254732495681001800000040000000",
        "If it is 2, r1c6 must be 1; if it is 6, r4c4 must be 1.",
    ),
    "skyscraper": (
        "584167923100429085002835041208000514015084267040512839450008102021050408879241356",
        "so r5c1 or r7c3 is 3.",
    ),
    "ALS-XY-wing": (
        "040000010730000800900405736009501600000890000000207050010004500000900003092050070",
        "So r4c8 or r9c9 is 8.",
    ),
    "counts": (
        "3414020220030100123104040123400210000000401034130400000100420000",
        "Row 6 still needs two grapes, and only columns 2 and 4 are empty.",
    ),
    "neighbours and counts": (
        "0414000000030100123100000020400210000000400034000400000100400000",
        "its row already has two grapes, and it is next to an apple and a melon.",
    ),
    "neighbours": (
        "0414000000030100123100000023400210000000400034000400000100400000",
        "They would touch if both went in columns 7 and 8",
    ),
    "line patterns": (
        "0414000000030100123104040123400210000000400034000400000100400000",
        "apple, grape, melon, grape; or grape, apple, melon, grape; or melon, grape, apple, grape.",
    ),
}
POSITIONS = {technique: parse_board(text) for technique, (text, _) in EXAMPLES.items()}
UNMISTAKABLE_NAMES = [f"<{letter} >" for letter in "abcdefghi"]


def hints_to_the_end(board):
    while hint := next_hint(board):
        yield hint
        board = board.with_symbol(hint.cell, hint.value, entered=True)
    assert all(board.cells)
    assert is_legal(board.rules, board.cells)


@pytest.mark.parametrize("technique", EXAMPLES)
def test_each_technique_is_found_and_explained(technique):
    board = POSITIONS[technique]
    hint = next_hint(board)
    assert hint.technique == technique
    assert EXAMPLES[technique][1] in hint.reason()
    assert not board.cells[hint.cell]
    assert hint.value == solve(board).solution[hint.cell]
    assert hint.cell in hint.steps[-1].region - hint.evidence


@pytest.mark.parametrize("technique", EXAMPLES)
def test_the_lower_levels_keep_their_secrets(technique):
    hint = next_hint(POSITIONS[technique], UNMISTAKABLE_NAMES)
    assert re.fullmatch(r"Look at ((row|column)s? \d( and \d)?|the [a-z-]+ box)\.", hint.reason(1))
    assert "<" not in hint.reason(2)
    assert UNMISTAKABLE_NAMES[hint.value - 1] in hint.reason(3)


def test_a_hidden_single_marks_the_symbols_that_block_the_other_cells():
    assert next_hint(POSITIONS["hidden single"]).evidence == {62}


def is_possible(board, cell, symbol):
    return solve(board.with_symbol(cell, symbol)).solution is not None


@settings(max_examples=40)
@given(
    st.sampled_from(list(POSITIONS.values()))
    | st.sampled_from(SMALL_RULES).flatmap(lambda r: damaged_boards(r, r.cell_count * 3 // 4, 0))
)
def test_no_step_of_any_technique_contradicts_any_solution(board):
    position = Position(board)
    for step in REPERTOIRE.find_placements(position):
        assert is_possible(board, *position.ties.spelt(1 << step.candidate)[0])


@pytest.mark.parametrize(
    "technique", [name for name in EXAMPLES if re.search("locked|pair|triple|wing|what-if", name)]
)
def test_the_stated_eliminations_are_enough_for_the_placement(technique):
    """Follows the sentences as a player would, from the visible board alone."""
    board = POSITIONS[technique]
    hint = next_hint(board)
    candidates = {
        (cell, symbol)
        for cell in range(81)
        for symbol in range(1, 10)
        if not board.cells[cell] and is_legal(board.rules, board.with_symbol(cell, symbol).cells)
    }

    def is_single():
        options = {symbol for cell, symbol in candidates if cell == hint.cell}
        places = {cell for cell in hint.steps[-1].region if (cell, hint.value) in candidates}
        return options == {hint.value} or places == {hint.cell}

    assert not is_single()
    for cells, symbols in re.findall(
        r"((?:r\dc\d(?:, | and )?)+) cannot be ([\d, or]+)", hint.reason()
    ):
        for row, column in re.findall(r"r(\d)c(\d)", cells):
            cell = (int(row) - 1) * 9 + int(column) - 1
            candidates -= {(cell, int(symbol)) for symbol in re.findall(r"\d", symbols)}
    assert is_single()


@pytest.mark.parametrize(
    "rules", [FRUIT, sudoku_rules(6, (3, 2)), sudoku_rules(9), sudoku_rules(12)], ids=str
)
def test_hints_finish_a_new_puzzle_without_search(rules):
    board = new_puzzle(rules, "hard", seed=3)
    assert not {"search", "mistake"} & {hint.technique for hint in hints_to_the_end(board)}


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
    hints = list(hints_to_the_end(sudoku("0" * 16)))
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
