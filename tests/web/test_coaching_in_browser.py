"""The coach on a small phone: one step, a walk-through, a rating, practice, and mistakes."""

import pytest
from playwright.sync_api import expect

from gridglance.solver import new_puzzle, parse_board, solve
from gridglance.solver.coach import (
    apply_step,
    next_step,
    practice_position,
    rate,
    walk_through,
    why_wrong,
)
from tests.web.driving import (
    bring,
    choose,
    empty_cells,
    enter,
    expect_cell,
    headline,
    play,
    press,
    settle,
    shown_board,
    shown_picture,
)

pytestmark = pytest.mark.browser

HARD = parse_board(
    "584167923100429085002835041208000514015084267040512839450008102021050408879241356"
)
EASY = new_puzzle("sudoku", "easy", 3, size=6)


def expect_notes(page, board):
    for index in list(board.notes)[:6]:
        expect_cell(page, index, f"notes {' '.join(map(str, sorted(board.notes[index])))}$")


def test_a_step_that_only_removes_is_applied_and_the_next_follows(phone):
    first = next_step(HARD)
    assert first.cell is None
    after = apply_step(HARD, first.steps[0])
    choose(phone, "Hint")
    bring(phone, HARD)
    press(phone, "What")
    expect(phone.locator("#message")).to_have_text(first.reason(3))
    press(phone, "Update my notes")
    expect(headline(phone)).to_have_text("Hint 2")
    phone.reload()
    expect(phone.locator("#message")).to_have_text(next_step(after).reason(1))
    press(phone, "Correct")
    expect_notes(phone, after)
    press(phone, "Done")

    press(phone, "Step back")
    expect(phone.locator("#message")).to_have_text(first.reason(3))
    press(phone, "Play from here")
    for _ in range(3):
        phone.locator("#game-hint").tap()
    expect(phone.locator("#game .removes")).to_have_count(len(first.steps[0].removes))
    phone.locator("#game").get_by_role("button", name="Update my notes").tap()
    expect_notes(phone, after)


def test_a_steps_picture_can_be_zoomed_by_button_and_by_two_fingers(phone):
    choose(phone, "Hint")
    bring(phone, HARD)
    phone.locator("#window").tap()
    picture = phone.get_by_alt_text("The picture, enlarged")
    whole = picture.bounding_box()
    press(phone, "Zoom in")
    assert picture.bounding_box()["width"] == pytest.approx(1.6 * whole["width"], abs=1)
    press(phone, "Zoom out")

    fingers, y = phone.context.new_cdp_session(phone), whole["y"] + whole["height"] / 2
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90)):
        points = [{"x": 187 + way * reach, "y": y, "id": way + 1} for way in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert picture.bounding_box()["width"] == pytest.approx(3 * whole["width"], rel=0.05)


def test_a_long_chain_is_walked_both_ways_link_by_link(phone):
    boards = (practice_position("sudoku", "grouped X-chain", seed) for seed in range(8))
    board = next(board for board in boards if next_step(board).steps[0].parts)
    parts = next_step(board).steps[0].parts
    choose(phone, "Hint")
    bring(phone, board)
    pictures = []
    for button, index in (("What", 0), ("Go on", 1), ("Step back", 0)):
        press(phone, button)
        expect(headline(phone)).to_have_text(f"Hint, part {index + 1} of {len(parts)}")
        expect(phone.locator("#message")).to_have_text(parts[index].reason)
        expect(phone.locator("#window")).to_be_in_viewport(ratio=0.99)
        pictures.append(shown_picture(phone).tobytes())
    assert pictures[0] == pictures[2] != pictures[1]

    press(phone, "Play from here")
    for _ in range(4):
        phone.locator("#game-hint").tap()
    expect(phone.locator("#game-message")).to_have_text(parts[1].reason)
    expect(phone.locator("#game .earlier .link")).to_have_count(len(parts[0].links))
    press(phone, "Enlarge")
    expect(phone.locator("#lesson .lines > .link")).to_have_count(len(parts[1].links))
    expect(phone.locator("#lesson .lines > .link").last).to_be_in_viewport()


def test_the_rating_leads_to_a_walk_through_with_its_crux(phone):
    rating, walk = rate(HARD), walk_through(HARD)
    bring(phone, HARD)
    press(phone, "More")
    press(phone, "How hard is it?")
    expect(phone.locator("#rating-title")).to_have_text(
        f"{rating.grade.capitalize()}: {rating.score}"
    )
    expect(phone.locator("#rating li")).to_have_count(len(rating.techniques))

    press(phone, "Walk me through it")
    press(phone, "Crux")
    (crux,) = (stage for stage in walk.stages if stage.is_crux)
    expect(phone.locator("#lesson-headline")).to_contain_text(f"The crux: {crux.step.technique}")
    expect(phone.locator("#lesson-on")).to_be_in_viewport(ratio=0.99)
    phone.get_by_role("slider", name="Step").press("End")
    expect(phone.locator("#lesson-headline")).to_have_text("Solved")
    assert shown_board(phone.locator("#lesson"), HARD.rules).cells == solve(HARD).solution


def test_a_hint_can_be_practised_and_costs_no_game(phone):
    technique = next_step(HARD).technique
    play(phone, HARD)
    index = empty_cells(HARD)[0]
    for button in ("Hint", "Tell me why", "Practise this"):
        phone.locator("#game").get_by_role("button", name=button, exact=True).tap()
    expect(phone.get_by_role("heading", name=f"Practice: {technique}")).to_be_visible()
    phone.reload()
    for button in ("Hint", "Tell me why"):
        phone.locator("#game").get_by_role("button", name=button, exact=True).tap()
    expect(phone.locator("#game-message")).to_contain_text(technique, ignore_case=True)

    press(phone, "Leave the practice")
    expect(phone.get_by_role("heading", name="Your Sudoku")).to_be_visible()
    enter(phone, index, solve(HARD).solution[index])
    expect_cell(phone, index, "your entry")


def test_a_mistake_is_explained_only_when_the_player_asks(phone):
    index = EASY.cells.index(0)
    board = EASY.with_symbol(index, solve(EASY).solution[index] % 6 + 1, entered=True)
    reason = why_wrong(board, index).steps[0].reason
    choose(phone, "Check my entries")
    bring(phone, board)
    settle(phone)
    expect(phone.locator("#message")).not_to_contain_text(reason)
    press(phone, "Why is it wrong?")
    expect(phone.locator("#lesson-text")).to_contain_text(reason[-40:])
    expect_cell(phone.locator("#lesson"), index, "wrong")
