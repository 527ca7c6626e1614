"""Every kind of puzzle on a small phone: its markings, its corrections and its game."""

import pytest
from playwright.sync_api import expect

import gridglance
from gridglance.solver import (
    FAMILIES,
    Markings,
    family_named,
    new_puzzle,
    parse_board,
    solve,
)
from tests.web.driving import (
    bring,
    cell,
    choose,
    correct,
    empty_cells,
    enter,
    expect_answer,
    expect_cell,
    headline,
    press,
    remarked,
    settle,
)

pytestmark = pytest.mark.browser


def test_every_family_can_be_started_and_hinted_on_a_small_phone(phone):
    phone.on("dialog", lambda question: question.accept())
    phone.get_by_role("link", name="Play", exact=True).tap()
    for family in FAMILIES:
        choose(phone, family.title)
        press(phone, "Start")
        expect(phone.locator("#game-message")).to_contain_text(family.how_to_play)
        expect(phone.get_by_role("gridcell")).to_have_count(family.default_size**2)
        press(phone, "Hint")
        expect(phone.locator("#game-notice")).to_have_attribute("data-tone", "hint")
        for part in ("#game .cells", "#undo-move", "#game-hint"):
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
        press(phone, "New game")


def test_a_sum_and_a_cage_border_can_be_corrected(phone):
    board = new_puzzle("sudoku", "easy", 1, size=6, variants=["killer"])
    first, *others = board.rules.markings.cages
    bring(phone, remarked(board, cages=(first._replace(total=first.total + 1), *others)))
    expect_answer(phone, False)
    correct(phone, "Cages")
    cell(phone, first.cells[0]).tap()
    phone.get_by_label("Sum").fill(str(first.total))
    phone.keyboard.press("Enter")
    expect_answer(phone)

    cage = next(cage for cage in others if cage.cells[1:2] == (cage.cells[0] + 1,))
    cell(phone, cage.cells[0]).tap()
    press(phone, "No cage")
    expect_answer(phone, False)
    press(phone, "Join the cage right")
    expect_answer(phone)
    expect_cell(phone, cage.cells[0], f"cage of {cage.total}")


def test_regions_can_be_corrected_through_a_state_that_is_no_puzzle(phone):
    board = new_puzzle("sudoku", "easy", 1, size=6, variants=["jigsaw"])
    regions = board.rules.markings.regions
    index = next(n for n in range(1, 36) if n % 6 and regions[n - 1] != regions[n])
    bring(phone, board)
    correct(phone, "Regions")
    cell(phone, index).tap()
    press(phone, f"Region {chr(64 + regions[index - 1])}")
    expect(headline(phone)).to_have_text("Not a whole puzzle yet")
    phone.reload()
    phone.get_by_role("combobox", name="What to correct").select_option(label="Regions")
    expect_cell(phone, index, f"region {chr(64 + regions[index - 1])}")
    cell(phone, index).tap()
    press(phone, f"Region {chr(64 + regions[index])}")
    expect_answer(phone)


def test_diagonals_and_tall_boxes_can_be_said(phone):
    board = new_puzzle("sudoku", "hard", 1, size=6, variants=["diagonal"])
    bring(phone, remarked(board, diagonals=False))
    expect(headline(phone)).to_have_text("More than one solution")
    correct(phone, "Diagonals")
    press(phone, "Diagonals count")
    expect_answer(phone)
    phone.get_by_role("combobox", name="What to correct").select_option(label="Box shape")
    press(phone, "3 \u00d7 2")
    expect_answer(phone, False)


def test_the_corner_dialog_gives_the_box_shape(page, tmp_path):
    board = new_puzzle(family_named("sudoku").rules(6, Markings(box=(3, 2))), "easy", 1)
    gridglance.mistakes(board).save(tmp_path / "tall.png")
    page.locator("#picker").set_input_files(tmp_path / "tall.png")
    for box, is_right in (("2,3", False), ("3,2", True)):
        settle(page)
        press(page, "Move corners")
        page.get_by_role("combobox", name="Box shape").select_option(box)
        press(page, "Read this board")
        expect_answer(page, is_right)


def test_a_sign_can_be_corrected(phone):
    board = new_puzzle("tango", "easy", 1)
    sign = board.rules.markings.signs[0]
    side = "right" if sign.second == sign.first + 1 else "down"
    bring(phone, board)
    correct(phone, "Signs")
    cell(phone, sign.first).tap()
    seen = []
    for _ in range(3):
        press(phone, f"Sign {side}")
        settle(phone)
        seen.append(headline(phone).inner_text())
    assert "No solution" in seen[:2]
    assert seen[2] == "Here is your answer"
    expect_cell(phone, sign.second, "same as" if sign.same else "unlike")


def test_queens_takes_crosses_and_is_played_to_the_end(phone):
    board = new_puzzle("queens", "easy", 1, size=5)
    queens = [index for index, held in enumerate(solve(board).solution) if held]
    choose(phone, "Check my entries")
    bring(phone, board)
    correct(phone, "Symbols")
    enter(phone, queens[0], "Cross out")
    expect(headline(phone)).to_have_text("1 wrong entry")
    press(phone, "Done")
    press(phone, "Play from here")
    expect_cell(phone, queens[0], "crossed")
    enter(phone, queens[0], "Cross out")
    for index in queens:
        enter(phone, index, "queen")
    expect(phone.get_by_role("heading", name="Solved!")).to_be_visible()


def test_slide_moves_are_stepped_through_hinted_and_played(phone):
    board = parse_board("# puzzle: slide\n1 2 3\n. 4 6\n7 5 8")
    bring(phone, board)
    for tile in (4, 5):
        press(phone, f"Move {tile}")
    expect_cell(phone, 7, "empty")
    press(phone, "Step back")
    expect_cell(phone, 4, "empty")

    choose(phone, "Hint")
    press(phone, "What")
    press(phone, "Move it")
    press(phone, "Play from here")
    expect_cell(phone, 3, ": 4")
    cell(phone, 0).tap()
    expect(phone.locator("#game-notice")).to_have_attribute("data-tone", "bad")
    cell(phone, 7).tap()
    phone.keyboard.press("ArrowLeft")
    expect(phone.get_by_role("heading", name="Solved!")).to_be_visible()


def test_notes_are_shown_corrected_checked_and_taken_in_a_game(phone):
    board = new_puzzle("sudoku", "easy", 3)
    solution, cells = solve(board).solution, board.cells
    for index in empty_cells(board):
        peers = {n for group in board.rules.groups if index in group.cells for n in group.cells}
        board = board.with_notes(index, set(range(1, 10)) - {cells[n] for n in peers})
    index = next(n for n in board.notes if len(board.notes[n]) > 1)
    choose(phone, "Check my entries")
    bring(phone, board)
    correct(phone, "Notes")
    expect_cell(phone, index, f"notes {' '.join(map(str, sorted(board.notes[index])))}$")
    enter(phone, index, solution[index])
    expect(headline(phone)).to_have_text("Check your notes")
    expect_cell(phone, index, "note missing")

    press(phone, "Done")
    press(phone, "Play from here")
    press(phone, "Notes")
    enter(phone, index, solution[index])
    expect_cell(phone, index, f"empty, notes .*{solution[index]}")
    press(phone, "Notes")
    press(phone, str(solution[index]))
    expect_cell(phone, index, f": {solution[index]}, your entry$")


def test_ones_own_entries_are_marked_by_tapping(phone):
    board = new_puzzle("sudoku", "easy", 3)
    index = board.cells.index(0)
    choose(phone, "Check my entries")
    bring(phone, board.with_symbol(index, solve(board).solution[index] % 9 + 1))
    expect(headline(phone)).to_have_text("No solution")
    correct(phone, "My entries")
    cell(phone, index).tap()
    expect(headline(phone)).to_have_text("1 wrong entry")
