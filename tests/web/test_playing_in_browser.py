import re

import pytest
from playwright.sync_api import expect

from gridglance.solver import FRUIT, Game, format_board, new_puzzle, solve, sudoku_rules
from tests.web.driving import (
    cell,
    choose,
    empty_cells,
    expect_to_go,
    fits_the_width,
    press,
    shown_board,
    type_board,
)

pytestmark = pytest.mark.browser

SUDOKU = sudoku_rules(9)


def start(page, rules, level="Easy"):
    page.get_by_role("link", name="Play", exact=True).click()
    choose(page, rules.name.title())
    choose(page, level)
    press(page, "Start")
    return shown_board(page, rules)


def test_a_sudoku_is_played_to_the_end_by_keyboard(page):
    board = start(page, SUDOKU)
    assert len(empty_cells(board)) == 27
    page.keyboard.press("ArrowRight")
    for index, symbol in enumerate(solve(board).solution):
        if not board.cells[index]:
            page.keyboard.press(str(symbol))
        page.keyboard.press("ArrowRight")
        if index % 9 == 8:
            page.keyboard.press("ArrowDown")
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    page.reload()
    expect(page.locator("#finish")).to_contain_text("with no hints")


def test_a_fruit_puzzle_is_played_to_the_end_by_touch(phone):
    board = start(phone, FRUIT)
    solution = solve(board).solution
    assert fits_the_width(phone)
    for index in empty_cells(board):
        cell(phone, index).tap()
        phone.get_by_role("button", name=FRUIT.nouns[solution[index] - 1]).tap()
    expect(phone.get_by_role("heading", name="Solved!")).to_be_visible()


def test_illegal_moves_are_refused_with_their_reasons(page):
    board = start(page, SUDOKU, "Medium")
    given = next(index for index, symbol in enumerate(board.cells) if symbol)
    in_its_row = next(
        (index, symbol)
        for index in empty_cells(board)
        for symbol in board.rows[index // 9]
        if symbol
    )
    for index, symbol in ((given, 1), in_its_row):
        cell(page, index).click()
        press(page, str(symbol))
        reason = Game(board).move(index // 9 + 1, index % 9 + 1, symbol).reason
        expect(page.locator("#game-message")).to_have_text(reason)
    assert shown_board(page, SUDOKU) == board


def test_a_hint_leads_to_a_move_that_survives_a_reload_and_can_be_undone(page):
    board = start(page, SUDOKU, "Hard")
    for button in ("Hint", "Tell me why", "Show the symbol", "Fill it in"):
        press(page, button)
    expect_to_go(page, 44)
    page.reload()
    after = shown_board(page, SUDOKU)
    (index,) = after.entered
    assert after == board.with_symbol(index, solve(board).solution[index], entered=True)
    press(page, "Undo")
    expect_to_go(page, 45)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_wrong_entry_carried_into_the_game_is_the_first_hint(page):
    board = new_puzzle(seed=3)
    index = board.cells.index(0)
    wrong = solve(board).solution[index] % 9 + 1
    type_board(page, format_board(board.with_symbol(index, wrong, entered=True)))
    press(page, "Play from here")
    for button in ("Hint", "Tell me why", "Show the symbol", "Clear it"):
        page.locator("#game").get_by_role("button", name=button, exact=True).click()
    expect(cell(page, index)).to_have_attribute("aria-label", re.compile("empty"))


def test_a_damaged_saved_game_leads_to_a_new_one(page):
    page.evaluate("""localStorage.setItem("gridglance.game", '{"boards": [7]}')""")
    page.reload()
    assert len(empty_cells(start(page, SUDOKU))) == 27
