"""What is said and drawn for a position, on readings whose doubts are set by the test."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from gridglance.overlay import clean_picture
from gridglance.pipeline import respond
from gridglance.position import Position
from gridglance.solver import GridglanceError, find_clashes, parse_board, solve
from gridglance.vision.draw import Caption
from gridglance.vision.draw.colours import DOUBT, HINT, WRONG
from gridglance.vision.reading import Refusal

PUZZLE = parse_board(
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
)
SOLUTION = solve(PUZZLE).solution
WITH_MISTAKE = PUZZLE.with_symbol(2, 1, entered=True).with_symbol(3, SOLUTION[3], entered=True)


def seen(board, **doubts):
    image, reading = clean_picture(board, Caption("Room for a long caption. " * 12, "hint"))
    return Position.seen(image, replace(reading, **doubts))


def picture(answer):
    return np.asarray(Image.open(io.BytesIO(answer.to_png())))


def cells_where(mask, position):
    boxes = np.rint(position.reading.grid.quads[:, [0, 2]]).astype(int)
    return {c for c, ((x, y), (r, b)) in enumerate(boxes) if mask[y:b, x:r].any()}


def marked(answer, position, colour):
    return cells_where((picture(answer) == colour).all(axis=2), position)


def touched(answer, position):
    return cells_where((picture(answer) != position.image).any(axis=2), position)


def has_caption(answer, position):
    below = int(position.reading.grid.corners[:, 1].max())
    return (picture(answer)[below:] != position.image[below:]).any()


def test_a_clean_solve_fills_the_empty_cells_and_nothing_else():
    position = seen(PUZZLE)
    answer = respond(position)
    assert (answer.status, answer.solution.cells) == ("solved", SOLUTION)
    assert touched(answer, position) == {c for c, symbol in enumerate(PUZZLE.cells) if not symbol}
    assert not has_caption(answer, position)
    assert answer.to_dict()["corners"] == [[60, 60], [924, 60], [924, 924], [60, 924]]


def test_a_wrong_entry_is_corrected_and_a_right_one_left():
    position = seen(WITH_MISTAKE)
    answer = respond(position)
    found = answer.to_dict()
    assert (found["entered"], found["mistakes"]) == ([[1, 3], [1, 4]], [[1, 3]])
    assert (found["board"][0][2], found["solution"][0][2]) == (1, SOLUTION[2])
    assert marked(answer, position, WRONG) == {2}
    assert 3 not in touched(answer, position)


def test_mistakes_gives_nothing_else_away():
    position = seen(WITH_MISTAKE)
    answer = respond(position, "mistakes")
    assert answer.message == "You made a mistake at r1c3."
    assert answer.to_dict()["solution"] is answer.solution is None
    assert touched(answer, position) == marked(answer, position, WRONG) == {2}


def test_notes_that_lack_the_answer_are_named_without_it():
    def candidates(cell):
        return {n for n in range(1, 10) if not find_clashes(PUZZLE.with_symbol(cell, n))}

    noted = replace(PUZZLE, notes={cell: candidates(cell) for cell in range(81)})
    assert respond(Position(noted), "mistakes").lost_notes == []
    answer = respond(Position(noted.with_notes(2, candidates(2) - {SOLUTION[2]})), "mistakes")
    assert (answer.lost_notes, answer.mistakes) == ([[1, 3]], [])
    assert "r1c3" in answer.message
    assert str(SOLUTION[2]) not in answer.message


def test_no_mistakes_is_said_on_the_picture_too():
    position = seen(PUZZLE.with_symbol(3, SOLUTION[3], entered=True))
    answer = respond(position, "mistakes")
    assert answer.message == "All is right so far."
    assert has_caption(answer, position)
    assert not touched(answer, position)


@pytest.mark.parametrize("mode", ["answer", "hint", "mistakes"])
def test_a_doubtful_entry_is_never_accused(mode):
    position = seen(WITH_MISTAKE, doubtful=frozenset({2}), alternatives={2: 4})
    answer = respond(position, mode)
    found = answer.to_dict()
    assert (found["mistakes"], found["doubtful"]) == ([], [[1, 3]])
    assert "Is r1c3 a 1? If not, add --set r1c3=N" in answer.message
    assert "--set" not in answer.caption
    assert not any(word in answer.message for word in ("made a mistake", "wrong", "cannot be"))
    assert (marked(answer, position, DOUBT), marked(answer, position, WRONG)) == ({2}, set())
    assert has_caption(answer, position)


def test_an_entry_is_not_accused_on_the_word_of_a_doubtful_given():
    board = parse_board("1 +2 . .\n. . . .\n. 2 . .\n. . . .")
    assert respond(seen(board), "mistakes").to_dict()["mistakes"] == [[1, 2]]
    answer = respond(seen(board, doubtful=frozenset({9}), alternatives={9: 3}), "mistakes")
    assert answer.to_dict()["mistakes"] == []
    assert "r1c2" in answer.message


def test_nobody_is_accused_while_a_marking_is_in_doubt():
    doubts = {"doubtful": frozenset({80}), "alternatives": {80: PUZZLE.cells[80]}}
    assert respond(seen(WITH_MISTAKE, **doubts), "mistakes").mistakes == [[1, 3]]
    answer = respond(seen(WITH_MISTAKE, doubtful_markings=frozenset({80}), **doubts), "mistakes")
    assert answer.mistakes == []
    assert "If all was read rightly, check r1c3" in answer.message


def test_notes_are_not_faulted_while_a_marking_is_in_doubt():
    notes = {
        c: {n for n in range(1, 10) if not find_clashes(PUZZLE.with_symbol(c, n))}
        for c in range(81)
    }
    noted = replace(PUZZLE, notes=notes | {2: notes[2] - {SOLUTION[2]}})
    assert respond(seen(noted, notes=noted.notes), "mistakes").lost_notes == [[1, 3]]
    doubted = seen(noted, notes=noted.notes, doubtful_markings=frozenset({80}))
    assert respond(doubted, "mistakes").lost_notes == []


def test_a_doubt_elsewhere_does_not_hide_a_sure_mistake():
    position = seen(WITH_MISTAKE, doubtful=frozenset({80}), alternatives={80: 8})
    answer = respond(position, "mistakes")
    assert (marked(answer, position, WRONG), marked(answer, position, DOUBT)) == ({2}, {80})


def test_each_level_of_a_hint_reveals_more_and_never_the_solution():
    position = seen(PUZZLE)
    where, why, symbol = (respond(position, "hint", level) for level in (1, 2, 3))
    hint = symbol.to_dict()["hint"]
    cell = 9 * hint["cell"][0] + hint["cell"][1] - 10
    assert hint["value"] == SOLUTION[cell]
    assert where.to_dict()["hint"].keys() == {"reason", "region"}
    assert why.to_dict()["hint"].keys() == hint.keys() - {"value"}
    assert all(answer.to_dict()["solution"] is None for answer in (where, why, symbol))

    region = {9 * row + column - 10 for row, column in hint["region"]}
    assert touched(where, position) == region
    assert cell in marked(why, position, HINT)


def test_a_hint_points_out_a_mistake_first():
    hint = respond(seen(WITH_MISTAKE), "hint").to_dict()["hint"]
    assert (hint["technique"], hint["cell"]) == ("mistake", [1, 3])


@pytest.mark.parametrize("mode", ["answer", "hint", "mistakes"])
def test_a_finished_board_is_called_finished(mode):
    answer = respond(Position(replace(PUZZLE, cells=SOLUTION)), mode)
    assert answer.status == "solved"
    assert "finished" in answer.message


@pytest.mark.parametrize("entry", [2, 3, 4])
def test_of_several_solutions_the_one_shown_keeps_the_players_entries(entry):
    position = seen(parse_board(f"1+{entry}" + "." * 14))
    answer = respond(position)
    assert (answer.status, answer.solution.cells[1]) == ("several_solutions", entry)
    assert has_caption(answer, position)


@pytest.mark.parametrize("is_possible", [False, True])
def test_a_symbol_may_have_been_missed_only_where_the_reading_leaves_room(is_possible):
    answer = respond(seen(parse_board("12" + "." * 14), may_have_missed=is_possible))
    assert ("missed" in answer.message) == is_possible


def test_entries_that_only_conflict_together_are_not_called_right():
    answer = respond(Position(parse_board("1+2+2" + "." * 13)), "mistakes")
    assert answer.to_dict()["mistakes"] == []
    assert "cannot all stay" in answer.message


def test_clashing_givens_are_named():
    answer = respond(seen(PUZZLE.with_symbol(2, 5)))
    assert answer.status == "no_solution"
    assert "r1c1 and r1c3 clash" in answer.message


def test_a_board_with_no_way_out_has_nothing_to_draw():
    answer = respond(seen(parse_board("1111111" + "0" * 74)))
    assert (answer.status, answer.repairs) == ("no_solution", [])
    with pytest.raises(GridglanceError, match="no answer to draw"):
        answer.save("answer.png")


def test_without_a_clash_the_suspects_are_named_and_marked_but_not_accused():
    position = seen(PUZZLE.with_symbol(2, 1))
    answer = respond(position, "mistakes")
    found = answer.to_dict()
    assert (found["status"], found["mistakes"]) == ("no_solution", [])
    assert [1, 3] in found["suspects"]
    assert "r1c3" in answer.message
    assert 2 in marked(answer, position, DOUBT)


@pytest.mark.parametrize("status", ["unsure", "unsupported"])
def test_a_refusal_keeps_the_board_and_gives_its_reason(status):
    rules = PUZZLE.rules if status == "unsure" else None
    answer = respond(seen(PUZZLE, rules=rules, refusal=Refusal(status, "it is smudged")))
    found = answer.to_dict()
    assert (found["status"], found["solution"], answer.has_picture) == (status, None, False)
    assert found["board"] == [list(row) for row in PUZZLE.rows]
    assert "it is smudged" in answer.message


def test_moves_made_since_the_screenshot_are_drawn():
    position = seen(PUZZLE).continued(PUZZLE.with_symbol(2, SOLUTION[2], entered=True))
    assert touched(respond(position, "mistakes"), position) == {2}
