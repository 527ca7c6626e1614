"""Nothing of the player's is lost, and what is shown is true."""

import json

import pytest
from playwright.sync_api import expect

from gridglance.files import MAX_FILE_BYTES
from gridglance.solver import FRUIT, new_puzzle, parse_board, solve
from gridglance.solver.coach import next_step
from tests.web.driving import (
    bring,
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
    shown_picture,
)

pytestmark = pytest.mark.browser

BOARD = new_puzzle("sudoku", "easy", 3)
SOLUTION = solve(BOARD).solution
EMPTY = empty_cells(BOARD)


def with_entries(board, cells):
    solution = solve(board).solution
    for index in cells:
        board = board.with_symbol(index, solution[index], entered=True)
    return board


def take_hints(page, board, count):
    for _ in range(count):
        press(page, "What")
        press(page, "Fill it in")
        board = with_entries(board, [next_step(board).cell])
    settle(page)
    return board


def test_hints_outlast_a_check_and_an_entry_and_every_view_has_them(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    choose(page, "Hint")
    bring(page, BOARD)
    board = take_hints(page, BOARD, 3)
    press(page, "Tell me why")
    choose(page, "Check my entries")
    expect(headline(page)).to_have_text("No mistakes")
    choose(page, "Hint")
    expect(headline(page)).to_have_text("Hint 4")
    expect(page.locator("#message")).to_have_text(next_step(board).reason(2))

    index = empty_cells(board)[-1]
    enter(page, index, SOLUTION[index])
    board = with_entries(board, [index])
    settle(page)
    expect(headline(page)).to_have_text("Hint 4")
    assert shown_board(page, BOARD.rules) == board
    press(page, "Copy as text")
    expect(page.locator("#toast")).to_contain_text("on the clipboard")
    assert parse_board(page.evaluate("navigator.clipboard.readText()")) == board


def test_a_wrong_guess_during_hints_is_the_players_mistake(page):
    choose(page, "Hint")
    bring(page, BOARD)
    enter(page, EMPTY[0], SOLUTION[EMPTY[0]] % 9 + 1)
    expect(headline(page)).to_have_text("A mistake comes first")
    expect_cell(page, EMPTY[0], "your entry")


def test_approving_a_doubted_reading_keeps_the_hints(page, sample):
    def with_a_doubt(route):
        result = route.fetch().json()
        route.fulfill(json=result | {"doubtful": [] if approved else [0]})

    shot, approved = sample("sudoku-4x4"), False
    choose(page, "Hint")
    page.route("**/page/result", with_a_doubt)
    bring(page, shot.board)
    board = take_hints(page, shot.board, 1)
    press(page, "Tell me why")
    settle(page)
    approved = True
    press(page, "It all matches my picture")
    expect(page.locator("#approve")).to_be_hidden()
    expect(headline(page)).to_have_text("Hint 2")
    expect(page.locator("#message")).to_have_text(next_step(board).reason(2))


def test_corrections_outlast_moved_corners_and_undo_brings_back_another_grid(page, sample):
    shot = sample("sudoku-4x4")
    index = shot.board.cells.index(0)
    corrected = shot.board.with_symbol(index, solve(shot.board).solution[index])
    drop(page, "shot.png", shot.data)
    enter(page, index, corrected.cells[index])
    for size in ("4", "6"):
        press(page, "Move corners")
        page.get_by_role("button", name="Top left").press("ArrowLeft")
        page.get_by_role("combobox", name="Size").select_option(size)
        press(page, "Read this board")
        expect(page.get_by_role("dialog")).to_be_hidden()
        settle(page)
        if size == "4":
            assert shown_board(page, shot.board.rules) == corrected
    expect(page.get_by_role("gridcell")).to_have_count(36)
    press(page, "Undo")
    settle(page)
    assert shown_board(page, shot.board.rules) == corrected


def test_a_reload_keeps_the_picture_corrections_and_hint_and_back_works(page, sample):
    shot = sample("sudoku-4x4")
    index = shot.board.cells.index(0)
    choose(page, "Hint")
    drop(page, "shot.png", shot.data)
    enter(page, index, solve(shot.board).solution[index])
    press(page, "Tell me why")
    settle(page)
    reason, picture = page.locator("#message").inner_text(), shown_picture(page)

    page.reload()
    expect(page.locator("#message")).to_have_text(reason)
    assert (shown_picture(page) == picture).all()
    assert shown_board(page, shot.board.rules) == with_entries(shot.board, [index])

    page.go_back()
    expect(page.get_by_role("heading", name="Stuck on a puzzle?")).to_be_visible()
    page.get_by_role("link", name="shot.png").click()
    expect(page.locator("#message")).to_have_text(reason)

    press(page, "Another puzzle")
    press(page, "Forget shot.png")
    page.go_back()
    page.reload()
    expect(page.get_by_role("heading", name="Stuck on a puzzle?")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('puzzle.'))") == []


@pytest.mark.parametrize("is_awake", [True, False])
def test_a_move_in_an_older_tab_overwrites_nothing(page, open_page, is_awake):
    if not is_awake:
        page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
        page.reload()
    play(page, BOARD)
    newer = open_page(beside=page)
    newer.get_by_role("link", name="Play", exact=True).click()
    for index in EMPTY[:2]:
        enter(newer, index, SOLUTION[index])
    expect_to_go(newer, len(EMPTY) - 2)

    if is_awake:
        expect_to_go(page, len(EMPTY) - 2)
    else:
        enter(page, EMPTY[2], SOLUTION[EMPTY[2]])
        expect(page.locator("#game-message")).to_contain_text("another tab")
    enter(page, EMPTY[2], SOLUTION[EMPTY[2]])
    expect_to_go(newer, len(EMPTY) - 3)
    assert shown_board(newer, BOARD.rules) == with_entries(BOARD, EMPTY[:3])


def test_a_new_game_asks_before_it_replaces_one_in_progress(page):
    play(page, BOARD)
    enter(page, EMPTY[0], SOLUTION[EMPTY[0]])
    expect_to_go(page, len(EMPTY) - 1)
    press(page, "New game")
    page.once("dialog", lambda question: question.dismiss())
    press(page, "Start")
    press(page, "Back to my game")
    assert shown_board(page, BOARD.rules) == with_entries(BOARD, EMPTY[:1])

    press(page, "New game")
    page.once("dialog", lambda question: question.accept())
    press(page, "Start")
    expect(page.get_by_role("heading", name="Sudoku, easy")).to_be_visible()


@pytest.mark.parametrize("puzzle", ["sudoku", "fruit"])
def test_a_game_saved_by_the_first_release_opens_with_its_history(page, puzzle):
    first = new_puzzle(puzzle, "easy", 1)
    rules, moves = first.rules, empty_cells(first)[:3]
    boards = [with_entries(first, moves[:count]) for count in range(4)]
    names = rules.nouns or list("123456789")
    saved = {
        "title": "Your game",
        "symbols": [
            {"label": name, "name": name, "picture": f"/page/fruit/{n}" if rules == FRUIT else None}
            for n, name in enumerate(names, 1)
        ],
        "boards": [
            {"box": rules.box, "puzzle": puzzle, "size": rules.size}
            | {"cells": board.cells, "entered": sorted(board.entered)}
            for board in boards
        ],
        "finished": False,
        "hints": 3,
    }
    page.evaluate("(game) => localStorage.setItem('gridglance.game', game)", json.dumps(saved))
    page.get_by_role("link", name="Play", exact=True).click()
    assert shown_board(page, rules) == boards[3]
    page.wait_for_function(
        "() => [...document.querySelectorAll('#game img')].every((i) => i.naturalWidth)"
    )
    for count in (2, 1, 0):
        press(page, "Undo")
        expect_to_go(page, len(empty_cells(boards[count])))
    enter(page, moves[1], names[boards[3].cells[moves[1]] - 1])
    expect_cell(page, moves[1], "your entry")


def test_a_refused_file_takes_the_place_of_the_verdict_and_stays(page):
    page.clock.install()
    bring(page, BOARD)
    drop(page, "broken.png", b"\x89PNG\r\n\x1a\n")
    expect(page.locator("#message")).to_contain_text("broken.png is")
    page.clock.fast_forward(60_000)
    expect(headline(page)).to_have_text("That file was not opened")

    page.evaluate(
        """(size) => {
            const dataTransfer = new DataTransfer();
            const file = new File(["x"], "huge.png");
            dataTransfer.items.add(Object.defineProperty(file, "size", { value: size }));
            document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        MAX_FILE_BYTES + 1,
    )
    expect(page.locator("#message")).to_contain_text("huge.png is larger than the limit of 100 MB")
    press(page, "OK")
    expect(headline(page)).to_have_text("Here is your answer")


def test_a_failed_switch_to_hint_leaves_no_solution_on_screen(page, sample):
    drop(page, "shot.png", sample("sudoku-4x4").data)
    settle(page)
    answer = shown_picture(page)
    page.route("**/page/result", lambda call: call.abort())
    choose(page, "Hint")
    expect(headline(page)).to_have_text("That did not work")
    assert (shown_picture(page) != answer).any()
    expect(page.get_by_role("button", name="Download")).to_be_disabled()


def test_play_from_here_waits_for_a_correction_to_be_checked(page):
    bring(page, BOARD)
    next_call = hold(page, "result")
    enter(page, EMPTY[0], SOLUTION[EMPTY[0]] % 9 + 1)
    page.get_by_role("button", name="Play from here").click(force=True)
    next_call().continue_()
    expect(headline(page)).to_have_text("No solution")
    expect(page.get_by_role("button", name="Play from here")).to_be_disabled()
    assert page.evaluate("localStorage.getItem('gridglance.game')") is None


def test_a_stalled_server_shows_as_busy_and_then_times_out(page):
    page.clock.install()
    play(page, BOARD)
    next_call = hold(page, "game/move")
    enter(page, EMPTY[0], SOLUTION[EMPTY[0]])
    next_call()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.clock.fast_forward(60_000)
    expect(page.locator("#game-message")).to_contain_text("taking too long")
    expect(page.get_by_role("progressbar")).to_be_hidden()

    page.unroute("**/page/game/move")
    enter(page, EMPTY[0], SOLUTION[EMPTY[0]])
    expect_to_go(page, len(EMPTY) - 1)


def test_the_second_of_two_files_waits_its_turn(page):
    drop(page, "one.txt", b"1.3.\n3..2\n2..3\n.3.1", more=[("two.txt", b"1..4.4.22..3.3.1")])
    settle(page)
    expect(page.locator("#waiting")).to_contain_text("two.txt is waiting")
    press(page, "Open")
    expect_cell(page, 3, "4, given")
    settle(page)
    page.go_back()
    expect(page.locator("#source-name")).to_have_text("one.txt")
