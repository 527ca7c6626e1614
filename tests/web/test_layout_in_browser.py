"""The page fits a phone, holds still, and can be worked by keyboard."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gridglance.solver import Board, new_puzzle, solve, sudoku_rules
from gridglance.solver.coach import next_step
from tests.web.driving import (
    bring,
    cell,
    choose,
    drop,
    empty_cells,
    enter,
    expect_cell,
    fits_the_width,
    headline,
    play,
    press,
    settle,
    type_board,
)

pytestmark = pytest.mark.browser

BOARD = new_puzzle("sudoku", "easy", 3)
FIRST = empty_cells(BOARD)[0]
PHONES = [(375, 553), (844, 340)]

_PLACES = """(where) => [...document.querySelectorAll(where)]
    .map((part) => Object.values(part.getBoundingClientRect().toJSON()))"""
_SPILLING = """() => [...document.querySelectorAll("button, .segments span, .choices span, nav a")]
    .filter((one) => one.checkVisibility())
    .filter((one) => one.scrollWidth > one.clientWidth + 1
        || one.scrollHeight > one.clientHeight + 1)
    .map((one) => one.textContent)"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def expect_in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") == 0


def with_long_words(page, route, key):
    def lengthened(call):
        told = call.fetch().json()
        call.fulfill(json=told | {key: told[key] * 12})

    page.route(f"**/page/{route}", lengthened)


def test_a_long_hint_moves_no_control_of_the_game(phone):
    resize(phone, 390, 720)
    play(phone, BOARD)
    with_long_words(phone, "game/hint", "where")
    controls = "#game-keys button, #game-tools button, #game-board .cells"
    before = phone.evaluate(_PLACES, controls)
    for name in ("Hint", "Tell me why", "Show the symbol", "Fill it in"):
        expect(phone.locator("#game-hint")).to_have_text(name)
        assert phone.evaluate(_PLACES, controls) == before
        phone.locator("#game-hint").tap()
    hint = next_step(BOARD)
    expect_cell(phone, hint.cell, f"{hint.value}, your entry")


def test_a_long_message_does_not_move_the_editor(page):
    bring(page, BOARD)
    before = page.evaluate(_PLACES, "#reading .cells, #reading button, #carry-on")
    with_long_words(page, "result", "message")
    enter(page, FIRST, solve(BOARD).solution[FIRST] % 9 + 1)
    expect(headline(page)).to_have_text("No solution")
    assert page.evaluate(_PLACES, "#reading .cells, #reading button, #carry-on") == before


def test_a_double_tap_skips_no_level(phone):
    def double_tap(button, says):
        expect(phone.locator(button)).to_be_enabled()
        phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 600"))
        phone.locator(button).tap()
        expect(phone.locator(button)).to_have_text(says)
        phone.locator(button).tap(force=True)
        phone.clock.resume()
        expect(phone.locator(button)).to_be_enabled()
        expect(phone.locator(button)).to_have_text(says)

    phone.clock.install()
    choose(phone, "Hint")
    bring(phone, BOARD)
    double_tap("#step-on", "Show the symbol")
    press(phone, "Play from here")
    double_tap("#game-hint", "Tell me why")


def test_each_screen_fits_a_small_phone_either_way_up(phone, sample):
    choose(phone, "Hint")
    drop(phone, "shot.png", sample("sudoku-light").data)
    settle(phone)
    screens = [
        ("Correct", ["#window", "#verdict", "#step-on", "#carry-on", "#open-more"]),
        ("Done", ["#reading .cells", "#verdict", "#reading-keys", "#cell-crop", "#cell-kind"]),
        ("Play from here", ["#carry-on"]),
        ("Hint", ["#game .cells", "#game-keys", "#undo-move", "#game-hint", "#game-notice"]),
    ]
    for way_on, parts in screens:
        expect(phone.locator(parts[0])).to_be_visible()
        for size in PHONES:
            resize(phone, *size)
            expect_in_view(phone, *parts)
            assert phone.locator(parts[0]).bounding_box()["height"] > 200 or len(parts) == 1
        press(phone, way_on)


def test_the_chosen_cell_of_the_picture_is_beside_the_keypad(phone, sample):
    def ink_in_crop():
        crop = Image.open(io.BytesIO(phone.locator("#cell-crop").screenshot())).convert("L")
        return np.asarray(crop)[24:56, 24:56].std()

    shot = sample("sudoku-4x4")
    drop(phone, "shot.png", shot.data)
    settle(phone)
    phone.locator("#window").tap(position={"x": 40, "y": 40})
    expect(cell(phone, 0)).to_have_attribute("aria-selected", "true")
    cell(phone, shot.board.cells.index(0)).tap()
    assert ink_in_crop() < 3
    cell(phone, shot.board.cells.index(1)).tap()
    assert ink_in_crop() > 20

    phone.route("**/page/result", lambda call: call.abort())
    press(phone, "2")
    expect(headline(phone)).to_have_text("That did not work")
    expect_in_view(phone, "#headline", "#retry", "#reading-keys")


def test_large_text_breaks_no_label(phone):
    phone.evaluate("document.documentElement.style.fontSize = '150%'")
    choose(phone, "Hint")
    steps = [
        lambda: None,
        lambda: bring(phone, BOARD),
        lambda: (press(phone, "Tell me why"), settle(phone)),
        lambda: press(phone, "Correct"),
        lambda: phone.locator("#tool").select_option("cages"),
        lambda: (press(phone, "Done"), press(phone, "Play from here")),
        lambda: press(phone, "New game"),
    ]
    for step in steps:
        step()
        assert phone.evaluate(_SPILLING) == []
        assert fits_the_width(phone)


def test_a_phone_without_the_token_gets_a_readable_page(open_page, lan_server):
    page = open_page(lan_server.url, viewport={"width": 375, "height": 553}, is_mobile=True)
    expect(page.get_by_text("scan its QR code")).to_be_in_viewport(ratio=1)
    assert page.evaluate("innerWidth") == 375


def test_two_digits_make_one_number_on_a_large_board(page):
    rules = sudoku_rules(12)
    full = solve(Board(rules, (*range(1, 13), *[0] * 132))).solution
    play(page, Board(rules, (*[0] * 12, *full[12:])))
    for index, keys in ((9, "10"), (10, "11"), (11, "12"), (0, "1"), (1, "2")):
        cell(page, index).click()
        page.keyboard.type(keys)
    for index in (9, 10, 11, 0, 1):
        expect_cell(page, index, f": {index + 1}, your entry")


def test_ctrl_shift_z_redoes_a_correction_and_a_move(page):
    symbol = solve(BOARD).solution[FIRST]
    bring(page, BOARD)
    for view in ("solve", "play"):
        enter(page, FIRST, symbol)
        for keys, holds in (("Control+z", "empty"), ("Control+Shift+Z", symbol), ("z", "empty")):
            expect(page.locator(f"#{view}-view")).to_have_attribute("aria-busy", "false")
            page.keyboard.press(keys)
            expect_cell(page, FIRST, f": {holds}")
        if view == "solve":
            press(page, "Play from here")


def test_focus_goes_into_a_dialog_and_back_to_its_button(page, sample):
    page.get_by_role("button", name="Type a board").press("Enter")
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Type a board")).to_be_focused()
    type_board(page, "12")
    expect(page.get_by_role("alert")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Type a board")).to_be_focused()

    drop(page, "shot.png", sample("sudoku-4x4").data)
    settle(page)
    for way_out in ("Cancel", "Read this board"):
        page.get_by_role("button", name="Move corners").press("Enter")
        expect(page.get_by_role("heading", name="Mark the board")).to_be_focused()
        page.get_by_role("button", name=way_out).press("Enter")
        settle(page)
        expect(page.get_by_role("button", name="Move corners")).to_be_focused()


def test_a_zoomed_picture_follows_its_handle(phone, sample):
    drop(phone, "shot.png", sample("sudoku-4x4").data)
    settle(phone)
    press(phone, "More")
    press(phone, "Move corners")
    handle = phone.get_by_role("button", name="Top left")
    handle.focus()
    for _ in range(2):
        phone.get_by_role("button", name="Zoom in").click(force=True)
    expect(handle).to_be_in_viewport(ratio=0.9)
    handle.focus()
    for _ in range(30):
        phone.keyboard.press("Shift+ArrowDown")
    expect(handle).to_be_in_viewport(ratio=0.9)
