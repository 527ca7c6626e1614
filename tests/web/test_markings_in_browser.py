"""KenKen, Futoshiki, Binairo, Zip and slide goals on a small phone: typed, corrected and played."""

import pytest
from playwright.sync_api import expect

from gridglance.solver import new_puzzle, parse_board, solve
from tests.web.driving import (
    bring,
    cell,
    choose,
    correct,
    empty_cells,
    enter,
    expect_answer,
    expect_cell,
    expect_to_go,
    headline,
    play,
    press,
    remarked,
    settle,
    type_board,
    use_tool,
)

pytestmark = pytest.mark.browser

KENKEN = parse_board(
    "# puzzle: kenken\n# cages: 1=r1c1 6*=r1c2,r1c3 5+=r2c1,r3c1 2-=r2c2,r2c3 2/=r3c2,r3c3\n"
    "...\n.3.\n..."
)
ZIP = new_puzzle("zip", "easy", 1, size=5)
SLIDE = parse_board("# puzzle: slide\n1 2 3\n. 4 6\n7 5 8")


def expect_solved(page):
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()


def drag(page, cells):
    """One finger, through the middles of the cells."""
    boxes = [cell(page, index).bounding_box() for index in cells]
    finger = page.context.new_cdp_session(page)
    for at, box in enumerate(boxes):
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch = {"type": "touchMove" if at else "touchStart", "touchPoints": [point]}
        finger.send("Input.dispatchTouchEvent", touch)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_kenken_cages_target_and_operator_are_corrected_and_it_is_played(phone):
    one, wrong, *others = KENKEN.rules.markings.math_cages
    bring(phone, remarked(KENKEN, math_cages=(one, wrong._replace(target=4, op="+"), *others)))
    expect_answer(phone, False)
    correct(phone, "Cages")
    cell(phone, 1).tap()
    phone.get_by_label("Target").fill("6")
    phone.keyboard.press("Enter")
    phone.get_by_role("combobox", name="Operator").select_option("*")
    expect_answer(phone)
    expect_cell(phone, 2, "cage of 6\u00d7")

    press(phone, "Done")
    press(phone, "Play from here")
    for index in empty_cells(KENKEN):
        enter(phone, index, solve(KENKEN).solution[index])
    expect_solved(phone)


def test_a_futoshiki_sign_steps_through_both_ways_and_none(phone):
    type_board(phone, "1 2 3 4\n2 1 4 3\n. . 1 2\n. . 2 1", "Futoshiki")
    expect(headline(phone)).to_have_text("More than one solution")
    correct(phone, "Signs")
    cell(phone, 9).tap()
    for said in ("more than left", "less than left"):
        press(phone, "Sign left")
        expect_answer(phone)
        expect_cell(phone, 9, said)
    press(phone, "Sign left")
    expect(headline(phone)).to_have_text("More than one solution")


def test_binairo_is_offered_and_played(phone):
    phone.get_by_role("link", name="Play", exact=True).tap()
    choose(phone, "Tango")
    phone.get_by_role("combobox", name="Kind").select_option("binairo")
    press(phone, "Start")
    expect(phone.get_by_role("heading", name="Binairo")).to_be_visible()
    for _ in range(4):
        phone.locator("#game-hint").tap()
    expect(phone.locator("#game .entry")).to_have_count(1)


def test_zip_is_played_by_dragging(phone):
    path = solve(ZIP).path
    play(phone, ZIP)
    drag(phone, [*path[:6], path[4]])
    expect_to_go(phone, 20)
    phone.reload()
    expect_cell(phone, path[4], "step 5 of the path")
    drag(phone, [path[2]])
    expect_to_go(phone, 22)
    drag(phone, path[2:])
    expect_solved(phone)


def test_a_zip_hint_draws_its_stretch(phone):
    choose(phone, "Hint")
    bring(phone, ZIP)
    press(phone, "What")
    settle(phone)
    while phone.locator("#step-on").inner_text() == "Go on":
        press(phone, "Go on")
        settle(phone)
    press(phone, "Draw it")
    press(phone, "Play from here")
    expect_cell(phone, solve(ZIP).path[1], "step 2 of the path")


def test_zips_walls_and_path_can_be_corrected(phone):
    path = solve(ZIP).path
    side = {1: "right", -1: "left", 5: "down", -5: "up"}[path[1] - path[0]]
    bring(phone, ZIP)
    correct(phone, "Walls")
    enter(phone, path[0], f"Wall {side}")
    expect_answer(phone, False)
    expect_cell(phone, path[0], f"wall {side}")
    press(phone, f"Wall {side}")
    expect_answer(phone)

    use_tool(phone, "My path")
    drag(phone, path[:3])
    expect_answer(phone)
    expect_cell(phone, path[2], "step 3 of the path")


def test_followed_slide_moves_are_counted_copied_played_and_hinted(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    bring(page, SLIDE)
    for tile in (4, 5):
        press(page, f"Move {tile}")
    expect(page.locator("#walk-count")).to_have_text("2 of 3")
    press(page, "Copy as text")
    expect(page.locator("#toast")).to_contain_text("on the clipboard")
    copied = parse_board(page.evaluate("navigator.clipboard.readText()"))
    assert copied.cells == (1, 2, 3, 4, 5, 6, 7, 0, 8)

    press(page, "Play from here")
    expect_cell(page, 7, "empty")
    page.go_back()
    page.reload()
    expect(page.locator("#walk-count")).to_have_text("2 of 3")
    choose(page, "Hint")
    press(page, "What")
    press(page, "Move it")
    expect(headline(page)).to_have_text("Finished")


def test_a_slide_goal_is_chosen_for_an_answer_and_for_a_new_game(phone):
    bring(phone, parse_board("# puzzle: slide\n1 2 3\n8 4 .\n7 6 5"))
    expect(headline(phone)).to_have_text("No solution")
    press(phone, "Spiral")
    expect(phone.locator("#walk-count")).to_have_text("0 of 1")
    press(phone, "Play from here")
    cell(phone, 4).tap()
    expect_solved(phone)

    press(phone, "Play another")
    choose(phone, "Slide")
    phone.get_by_role("combobox", name="Goal").select_option("spiral")
    press(phone, "Start")
    expect(phone.locator("#game-message")).to_contain_text("spiral")


def test_only_levels_that_can_be_made_are_offered(phone):
    phone.get_by_role("link", name="Play", exact=True).tap()
    choose(phone, "Expert")
    phone.get_by_role("combobox", name="Size").select_option("4")
    expect(phone.get_by_role("radio", name="Expert")).to_have_count(0)
    press(phone, "Start")
    expect(phone.get_by_role("heading", name="Sudoku, hard")).to_be_visible()


def test_a_double_tap_does_not_hide_the_win(phone):
    phone.clock.install()
    play(phone, parse_board("1234\n3412\n2143\n432."))
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 600"))
    enter(phone, 15, 1)
    phone.get_by_role("button", name="Play another").tap(force=True)
    phone.clock.resume()
    expect(phone.get_by_role("button", name="Play another")).to_be_enabled()
    expect_solved(phone)
