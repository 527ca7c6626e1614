"""What the browser stores: small, whole after an upgrade, and never refused in silence."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gridglance.solver import board_from_json, board_to_json, new_puzzle, solve
from tests.web.driving import (
    bring,
    cell,
    choose,
    drop,
    empty_cells,
    enter,
    expect_cell,
    expect_to_go,
    headline,
    hold,
    play,
    press,
    settle,
    shown_board,
    use_tool,
)

pytestmark = pytest.mark.browser

BOARD = new_puzzle("sudoku", "easy", 3)
SOLUTION = solve(BOARD).solution
EMPTY = empty_cells(BOARD)

_STORE = "(all) => Object.entries(all).forEach((pair) => localStorage.setItem(...pair))"
_STORED_LENGTH = "Object.values(localStorage).join('').length"
_FILL_STORAGE = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; )
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
}"""
_STORE_PICTURE = """async ([id, bytes]) =>
    (await import("./static/storage.js")).keepBytes(id, Uint8Array.from(bytes).buffer)"""


def restore(page, release):
    stored = json.loads((Path(__file__).parent / "stored" / f"{release}.json").read_text())
    page.evaluate(_STORE, stored)
    return {key.removeprefix("gridglance."): json.loads(value) for key, value in stored.items()}


def open_game(page):
    page.get_by_role("link", name="Play", exact=True).click()


def test_a_move_and_a_correction_each_cost_a_few_bytes(page):
    killer = new_puzzle("sudoku", "easy", 1, size=6, variants=["killer"])
    index, whole = killer.cells.index(0), len(json.dumps(board_to_json(killer)))
    bring(page, killer)
    for view in ("solve", "play"):
        if view == "solve":
            use_tool(page, "Notes")
        else:
            press(page, "Play from here")
            press(page, "Notes")
        cell(page, index).click()
        before = page.evaluate(_STORED_LENGTH)
        page.keyboard.type("1212121212" + ("3" if view == "solve" else "4"))
        expect_cell(page, index, "notes 1 2 3," if view == "solve" else "notes 3 4,")
        expect(page.locator(f"#{view}-view")).to_have_attribute("aria-busy", "false")
        assert page.evaluate(_STORED_LENGTH) - before < 2 * whole
    page.reload()
    for _ in range(11):
        press(page, "Undo")
    expect_cell(page, index, "notes 1 2 3,")


def test_refused_storage_is_said_for_as_long_as_it_lasts(page):
    play(page, BOARD)
    page.evaluate(_FILL_STORAGE)
    for index in EMPTY[:2]:
        enter(page, index, SOLUTION[index])
    expect_to_go(page, len(EMPTY) - 2)
    expect(page.get_by_role("alert")).to_contain_text("refuses to store your work")

    page.evaluate("localStorage.removeItem(0)")
    enter(page, EMPTY[2], SOLUTION[EMPTY[2]])
    expect(page.get_by_role("alert")).to_be_hidden()
    page.reload()
    expect_to_go(page, len(EMPTY) - 3)


def test_the_first_releases_game_opens_with_every_move(page):
    boards = [*map(board_from_json, restore(page, "first-release")["game"]["boards"])]
    open_game(page)
    expect(page.get_by_role("heading", name="Sudoku, easy")).to_be_visible()
    for button, boards_in_turn in (("Undo", boards[-2::-1]), ("Redo", boards[1:])):
        for board in boards_in_turn:
            press(page, button)
            expect_to_go(page, len(empty_cells(board)))
            assert shown_board(page, board.rules) == board
        page.reload()


def test_the_second_releases_game_and_puzzle_open_whole(page, sample):
    stored, shot = restore(page, "second-release"), sample("sudoku-dark-notes")
    page.evaluate(_STORE_PICTURE, [stored["puzzles"][0]["id"], list(shot.data)])
    page.reload()
    page.get_by_role("link", name="sudoku-dark-notes.png").click()
    settle(page)
    assert shown_board(page, shot.board.rules).cells == shot.board.cells

    board, hint = board_from_json(stored["game"]["boards"][0]), stored["game"]["hint"]
    open_game(page)
    expect(page.locator("#game-message")).to_have_text(hint["where"])
    shown = shown_board(page, board.rules)
    assert (shown.cells, shown.entered) == (board.cells, board.entered)
    for index, notes in board.notes.items():
        expect_cell(page, index, f"notes {' '.join(map(str, sorted(notes)))}$")
    for button in ("Tell me why", "Show the symbol", "Make the move"):
        page.locator("#game").get_by_role("button", name=button).click()
    expect_cell(page, hint["cell"], f"{hint['value']}, your entry")


def test_an_older_puzzle_keeps_its_edits_and_is_not_spoilt(page):
    stored = restore(page, "second-release")
    (key,) = (key for key in stored if key.startswith("puzzle."))
    first = stored[key]["edits"][0] | {"board": board_to_json(BOARD)}
    fixed = first | {"fixes": {EMPTY[0]: {"mark": str(SOLUTION[EMPTY[0]]), "entered": False}}}
    hinted = fixed | {"played": {EMPTY[1]: SOLUTION[EMPTY[1]]}, "hintsTaken": 1}
    text = "".join(map(str, BOARD.cells))
    puzzle = stored[key] | {"text": text, "edits": [first, fixed, hinted], "at": 2}
    page.evaluate(_STORE, {f"gridglance.{key}": json.dumps(puzzle)})
    page.reload()
    page.get_by_role("link", name="sudoku-dark-notes.png").click()
    expect(headline(page)).to_have_text("Hint 2")
    expect_cell(page, EMPTY[1], "your entry")
    press(page, "Undo")
    expect_cell(page, EMPTY[1], "empty")
    expect_cell(page, EMPTY[0], "given")


def test_each_puzzle_keeps_its_own_mode_and_has_a_thumbnail(page, sample):
    choose(page, "Hint")
    bring(page, BOARD)
    press(page, "Another puzzle")
    choose(page, "Answer")
    drop(page, "other.png", sample("sudoku-4x4").data)
    expect(headline(page)).to_have_text("Here is your answer")
    settle(page)
    press(page, "Another puzzle")
    widths = "() => [...document.querySelectorAll('#recent img')].map((i) => i.naturalWidth)"
    page.wait_for_function(f"() => ({widths})().filter(Boolean).length == 2")
    page.get_by_role("link", name="Typed board").click()
    for _ in range(2):
        expect(headline(page)).to_have_text("Hint")
        expect(page.get_by_role("radio", name="Hint")).to_be_checked()
        page.reload()


def test_notes_stay_on_through_a_reload(page):
    bring(page, BOARD)
    use_tool(page, "Notes")
    page.reload()
    enter(page, EMPTY[0], 1)
    expect_cell(page, EMPTY[0], "empty, notes 1")
    press(page, "Play from here")
    press(page, "Notes")
    page.reload()
    enter(page, EMPTY[0], 2)
    expect_cell(page, EMPTY[0], "empty, notes 1 2")


def test_a_new_game_shows_progress_takes_no_moves_and_can_be_cancelled(page):
    play(page, BOARD)
    press(page, "New game")
    next_call = hold(page, "game/new")
    press(page, "Start")
    abandoned = next_call()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.go_back()
    enter(page, EMPTY[0], SOLUTION[EMPTY[0]])
    expect_to_go(page, len(EMPTY) - 1)
    abandoned.continue_()

    page.once("dialog", lambda question: question.accept())
    press(page, "New game")
    press(page, "Start")
    next_call()
    press(page, "Cancel")
    press(page, "Back to my game")
    expect_cell(page, EMPTY[0], "your entry")
    expect(page.get_by_role("heading", name="Your Sudoku")).to_be_visible()
