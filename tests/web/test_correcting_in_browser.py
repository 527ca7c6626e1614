"""Corrections to a picture hold, and a board with no solution has its ways out."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import gridglance
from gridglance.solver import FRUIT, Board, new_puzzle, parse_board, solve
from tests.web.driving import (
    bring,
    cell,
    choose,
    correct,
    drop,
    empty_cells,
    enter,
    expect_answer,
    expect_cell,
    headline,
    press,
    remarked,
    screenshot_of,
    settle,
    shown_board,
    shown_picture,
    use_tool,
)

pytestmark = pytest.mark.browser

SMALL = new_puzzle("sudoku", "easy", 3, size=6)


def swapped(board, one, other):
    cells = [{one: other, other: one}.get(symbol, symbol) for symbol in board.cells]
    return Board(board.rules, cells, board.entered)


def doubt_at_first(page, **doubts):
    """Adds doubts to the first result, since no sample is sure to have any."""

    def doubted(call):
        call.fulfill(json=call.fetch().json() | doubts)

    page.route("**/page/result", doubted, times=1)


def stored_edit(page):
    return page.evaluate("""async () => {
        const { Puzzle } = await import("./static/puzzle.js");
        return (await Puzzle.recall(location.hash.split("/")[1])).now;
    }""")


def move_corners(page, key, times):
    press(page, "Move corners")
    for _ in range(times):
        page.get_by_role("button", name="All four corners").press(key)
    with page.expect_response("**/page/result"):
        press(page, "Read this board")
    settle(page)


def test_naming_a_picture_names_it_everywhere_and_is_learnt(start_server, open_page, sample):
    shot, server = sample("fruit-plain"), start_server()
    board, page = shot.board, open_page(server.url)
    drop(page, "shot.png", shot.data)
    enter(page, board.cells.index(1), FRUIT.nouns[1])
    expect_answer(page)
    board = swapped(board, 1, 2)
    assert shown_board(page, FRUIT) == board

    page.get_by_role("button", name="Rename the pictures").click()
    first = next(symbol for symbol in board.cells if symbol)
    for wanted in (first % 4 + 1, (first + 1) % 4 + 1):
        page.get_by_role("combobox", name="Name of picture 1").select_option(str(wanted))
        board, first = swapped(board, first, wanted), wanted
        expect_answer(page)
        assert shown_board(page, FRUIT) == board

    press(page, "Remember this game")
    page.get_by_role("textbox").fill("orchard")
    press(page, "Remember")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert server.request("/api/solve", shot.data).json["board"] == [*map(list, board.rows)]


def test_moves_follow_a_renamed_picture_and_a_cleared_cell_changes_alone(page, sample):
    shot = sample("fruit-plain")
    index = shot.board.cells.index(0)
    symbol = solve(shot.board).solution[index]
    other, clear = symbol % 4 + 1, shot.board.cells.index(symbol)
    choose(page, "Check my entries")
    drop(page, "shot.png", shot.data)
    enter(page, index, FRUIT.nouns[symbol - 1])
    enter(page, clear, FRUIT.nouns[other - 1])
    settle(page)
    expect(headline(page)).to_have_text("No mistakes")
    board = swapped(shot.board.with_symbol(index, symbol, entered=True), symbol, other)
    assert shown_board(page, FRUIT) == board

    press(page, "Clear the cell")
    press(page, FRUIT.nouns[symbol - 1])
    settle(page)
    assert shown_board(page, FRUIT).cells == board.with_symbol(clear, symbol).cells


def test_a_pictures_regions_keep_every_edit_while_they_are_uneven(phone, sample):
    shot = sample("real-solo-jigsaw")
    regions, size = shot.board.rules.markings.regions, shot.board.rules.size
    index = next(n for n in range(1, size) if regions[n - 1] != regions[n])
    own, other = (chr(64 + regions[n]) for n in (index, index - 1))
    drop(phone, "shot.png", shot.data)
    settle(phone)
    correct(phone, "Regions")
    enter(phone, index, f"Region {other}")
    expect(phone.locator("#message")).to_contain_text(f"{own} has {size - 1}")
    expect_cell(phone, index, f"region {other}, uneven")

    empty = shot.board.cells.index(0)
    symbol = solve(shot.board).solution[empty]
    use_tool(phone, "Cages")
    cell(phone, empty).tap()
    phone.get_by_label("Sum").fill(str(symbol))
    phone.keyboard.press("Enter")
    settle(phone)
    phone.reload()
    expect(headline(phone)).to_have_text("Not a whole puzzle yet")
    use_tool(phone, "Regions")
    enter(phone, index, f"Region {own}")
    expect_answer(phone)
    expect_cell(phone, empty, f"cage of {symbol}")


def test_the_other_rings_stay_while_a_cage_is_edited_and_can_all_be_confirmed(page):
    killer = new_puzzle("sudoku", "easy", 1, size=6, variants=["killer"])
    first, *_, last = killer.rules.markings.cages
    ringed = [first.cells[0], last.cells[0]]
    doubt_at_first(page, doubtful=ringed, doubtful_markings=ringed)
    drop(page, "shot.png", screenshot_of(killer))
    settle(page)
    use_tool(page, "Cages")
    cell(page, ringed[0]).click()
    page.get_by_label("Sum").fill(str(first.total + 1))
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator("#reading .cell.doubtful")).to_have_count(1)
    expect_cell(page, ringed[1], "unsure")

    page.get_by_role("button", name="It all matches my picture").press("Enter")
    expect(page.locator("#reading .cell.doubtful")).to_have_count(0)
    expect(cell(page, ringed[0])).to_be_focused()


def test_all_givens_takes_one_press(page, sample):
    shot = sample("sudoku-dark-notes")
    assert shot.board.entered
    drop(page, "shot.png", shot.data)
    settle(page)
    use_tool(page, "My entries")
    press(page, "They are all givens")
    settle(page)
    assert shown_board(page, shot.board.rules) == Board(shot.board.rules, shot.board.cells)


def test_moved_corners_read_confirmed_cells_afresh(page):
    doubt_at_first(page, doubtful=[0])
    drop(page, "shot.png", screenshot_of(SMALL))
    press(page, "It all matches my picture")
    settle(page)
    assert len(stored_edit(page)["fixes"]) == 36
    move_corners(page, "ArrowLeft", 1)
    assert (stored_edit(page)["fixes"], stored_edit(page)["markings"]) == ({}, None)


def test_corners_on_other_cells_set_the_corrections_aside(page):
    index = SMALL.cells.index(0)
    drop(page, "shot.png", screenshot_of(SMALL))
    enter(page, index, solve(SMALL).solution[index])
    press(page, "Move corners")
    press(page, "Turn top edge")
    press(page, "Read this board")
    expect(page.locator("#toast")).to_contain_text("Undo brings them back")
    assert stored_edit(page)["fixes"] == {}
    press(page, "Undo")
    settle(page)
    expect_cell(page, index, f": {solve(SMALL).solution[index]}")


def test_the_keyboard_works_the_board_after_a_key_of_the_screen(page):
    first, second = empty_cells(SMALL)[:2]
    solution = solve(SMALL).solution
    bring(page, SMALL)
    enter(page, first, solution[first])
    settle(page)
    for _ in range((second - first) % 6):
        page.keyboard.press("ArrowRight")
    for _ in range(second // 6 - first // 6):
        page.keyboard.press("ArrowDown")
    page.keyboard.press(str(solution[second]))
    expect_cell(page, second, f": {solution[second]}")
    expect(cell(page, second)).to_be_focused()


def with_several_ways_out():
    board = new_puzzle("fruit", "hard", 2)
    for index in empty_cells(board):
        for symbol in range(1, 5):
            spoilt = board.with_symbol(index, symbol)
            if len(repairs := gridglance.solve(spoilt).to_dict()["repairs"] or ()) > 1:
                return spoilt, repairs
    raise AssertionError


def test_each_way_out_is_one_tap_away_and_a_hint_only_rings_it(phone):
    board, repairs = with_several_ways_out()
    bring(phone, board)
    expect(headline(phone)).to_have_text("No solution")
    pictures = []
    for repair in repairs:
        name = " ".join(f"r{row}c{column}" for row, column in repair["cells"])
        press(phone, name)
        expect(phone.locator("#message")).to_contain_text(name.split()[0])
        settle(phone)
        pictures.append(shown_picture(phone))
    assert len({picture.tobytes() for picture in pictures}) == len(repairs)
    expect(phone.get_by_role("button", name="Download")).to_be_enabled()

    def colourful(picture):
        return (picture.max(axis=2) - picture.min(axis=2) > 100).sum()

    choose(phone, "Hint")
    expect(phone.locator("#message")).to_contain_text(name.split()[0])
    settle(phone)
    assert colourful(shown_picture(phone)) < 0.8 * colourful(pictures[-1])


def test_a_wrong_sum_rings_its_cage(page):
    board = new_puzzle("sudoku", "easy", 1, size=6, variants=["killer"])
    first, *others = board.rules.markings.cages
    bring(page, remarked(board, cages=(first._replace(total=first.total + 1), *others)))
    expect(page.locator("#message")).to_contain_text("cage")
    expect(page.locator("#reading .cell.suspect")).to_have_count(len(first.cells))
    expect_cell(page, first.cells[0], "suspect")


def test_cells_that_the_solutions_do_not_share_are_marked(page):
    bring(page, parse_board("..34\n3412\n..43\n4321"))
    expect(headline(page)).to_have_text("More than one solution")
    expect(page.locator("#legend-undecided")).to_be_visible()
    expect(page.locator("#reading .cell.undecided")).to_have_count(4)
    expect_cell(page, 8, "not decided")


def test_each_of_several_boards_can_be_chosen_and_keeps_its_corrections(page):
    boards = [SMALL, new_puzzle("sudoku", "easy", 4, size=6)]
    left, right = (Image.open(io.BytesIO(screenshot_of(board))).reduce(2) for board in boards)
    sheet, file = Image.new("RGB", (2 * left.width + 40, left.height), "white"), io.BytesIO()
    sheet.paste(left)
    sheet.paste(right, (left.width + 40, 0))
    sheet.save(file, "PNG")
    drop(page, "sheet.png", file.getvalue())
    settle(page)

    def turn_to(number):
        page.get_by_role("group", name="Board").get_by_role("button", name=str(number)).click()
        settle(page)
        return shown_board(page, SMALL.rules)

    assert turn_to(1) == boards[0]
    index = SMALL.cells.index(0)
    cell(page, index).click()
    page.keyboard.press(str(solve(SMALL).solution[index]))
    assert turn_to(2) == boards[1]
    assert turn_to(1) == SMALL.with_symbol(index, solve(SMALL).solution[index])
