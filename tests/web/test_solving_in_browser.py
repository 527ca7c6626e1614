import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

import gridglance
from gridglance.solver import (
    FRUIT,
    format_board,
    new_puzzle,
    parse_board,
    parse_label,
    solve,
)
from gridglance.solver.coach import next_step
from tests.web.driving import (
    cell,
    choose,
    download,
    drop,
    fits_the_width,
    headline,
    hold,
    press,
    settle,
    shown_board,
    shown_picture,
    type_board,
)

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def first_given(board):
    return next(index for index, symbol in enumerate(board.givens.cells) if symbol)


@pytest.mark.parametrize(("way", "stem"), [("drop", "sudoku-light"), ("paste", "fruit-plain")])
def test_a_dropped_or_pasted_sample_gets_its_answer(page, sample, way, stem):
    shot = sample(stem)
    drop(page, "shot.png", shot.data, way)
    expect(headline(page)).to_have_text("Here is your answer")
    assert shown_board(page, shot.board.rules) == shot.board

    answer = download(page, "Download")
    assert answer.suggested_filename == "shot.answer.png"
    assert answer.path().read_bytes() == gridglance.solve(shot.data).to_png()
    assert np.abs(shown_picture(page) - np.asarray(Image.open(answer.path()))).mean() < 2


def test_a_bundled_sample_takes_one_tap_on_a_phone(phone, sample):
    expect(phone.get_by_role("button", name="Take a photo")).to_be_visible()
    assert fits_the_width(phone)
    phone.get_by_role("button", name="Fruit", exact=True).tap()
    expect(headline(phone)).to_have_text("Here is your answer")
    offered = sample(Path(phone.locator("#source-name").inner_text()).stem)
    press(phone, "Correct")
    assert shown_board(phone, FRUIT) == offered.board
    assert fits_the_width(phone)


def test_the_mode_is_remembered_and_spoils_nothing(page, sample):
    shot = sample("sudoku-wrong-entry")
    choose(page, "Check my entries")
    page.reload()
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a picture")
    chooser.value.set_files(shot.path)
    expect(headline(page)).to_have_text("1 wrong entry")

    solution = solve(shot.board).solution
    (wrong,) = (index for index in shot.board.entered if shot.board.cells[index] != solution[index])
    expect(cell(page, wrong)).to_have_attribute("aria-label", re.compile("wrong$"))
    saved = download(page, "Download").path().read_bytes()
    assert saved == gridglance.mistakes(shot.data).to_png()


def test_the_result_follows_a_corrected_cell(page, sample):
    shot = sample("sudoku-light")
    index = shot.board.cells.index(0)
    wrong = solve(shot.board).solution[index] % 9 + 1
    drop(page, "shot.png", shot.data)
    settle(page)
    answer = shown_picture(page)

    cell(page, index).click()
    press(page, str(wrong))
    expect(headline(page)).to_have_text("No solution")
    assert not np.array_equal(shown_picture(page), answer)
    choose(page, "My entry")
    expect(page.locator("#message")).to_contain_text("correcting your wrong entry")

    press(page, "Undo")
    press(page, "Undo")
    settle(page)
    assert shown_board(page, shot.board.rules) == shot.board
    assert np.array_equal(shown_picture(page), answer)


def test_a_saved_sample_holds_the_image_and_the_corrected_label(page, sample):
    shot = sample("fruit-plain")
    index = first_given(shot.board)
    drop(page, "../내 퍼즐.png", shot.data)
    cell(page, index).click()
    page.keyboard.press("Delete")
    with zipfile.ZipFile(download(page, "Save as sample").path()) as folder:
        image, label = folder.namelist()
        assert re.fullmatch(r"내-퍼즐-\w{8}\.png", image)
        assert label == image.replace(".png", ".txt")
        assert folder.read(image) == shot.data
        assert parse_label(folder.read(label)).board == shot.board.with_symbol(index, 0)


def test_a_look_is_stored_by_its_button_alone(start_server, open_page, sample):
    shot, server = sample("fruit-plain"), start_server()
    page = open_page(server.url)
    drop(page, "shot.png", shot.data)
    settle(page)
    expect(page.locator("#remember")).to_be_hidden()
    cell(page, first_given(shot.board)).click()
    choose(page, "My entry")
    press(page, "Remember this game")
    page.get_by_role("textbox").fill("a/b")
    press(page, "Remember")
    expect(page.get_by_role("alert")).to_contain_text("name")
    assert not server.home.exists()

    page.get_by_role("textbox").fill("내 게임")
    press(page, "Remember")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert server.request("/api/solve", shot.data).json["look"] == "내 게임"

    page.once("dialog", lambda question: question.dismiss())
    press(page, "Remember this game")
    press(page, "Remember")
    expect(page.get_by_role("alert")).to_contain_text("already a look")


def test_dragged_corners_read_the_board_in_a_rotated_tiff(page):
    """No browser is sure to show a TIFF, and the reader takes the larger board by itself."""
    large, small = (new_puzzle(puzzle, "easy", 5) for puzzle in ("sudoku", "fruit"))
    picture = Image.new("RGB", (1700, 1200), "white")
    picture.paste(Image.open(io.BytesIO(gridglance.mistakes(large).to_png())))
    drawn = gridglance.mistakes(small).to_png()
    picture.paste(Image.open(io.BytesIO(drawn)).reduce(2), (1100, 300))
    corners = np.array(gridglance.solve(drawn).to_dict()["corners"]) / 2 + (1100, 300)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    file = io.BytesIO()
    picture.transpose(Image.Transpose.ROTATE_90).save(
        file, "TIFF", exif=exif, compression="packbits"
    )

    drop(page, "two.tiff", file.getvalue())
    assert shown_board(page, large.rules) == large
    press(page, "Move corners")
    expect(page.get_by_role("dialog")).to_be_visible()
    frame = page.get_by_alt_text("Your picture", exact=True).bounding_box()
    targets = corners * frame["width"] / picture.width + (frame["x"], frame["y"])
    for name, (x, y) in zip(
        ("Top left", "Top right", "Bottom right", "Bottom left"), targets, strict=True
    ):
        page.get_by_role("button", name=name).hover()
        page.mouse.down()
        page.mouse.move(x, y, steps=2)
        page.mouse.up()
    page.get_by_role("combobox", name="Puzzle").select_option("fruit")
    press(page, "Read this board")
    assert shown_board(page, FRUIT) == small
    expect(headline(page)).to_have_text("Here is your answer")


def test_handles_follow_a_finger_on_a_zoomed_long_screenshot(phone):
    board = new_puzzle("fruit", "easy", 5)
    drawn = gridglance.mistakes(board).to_png()
    picture = Image.new("RGB", (1000, 9000), "white")
    picture.paste(Image.open(io.BytesIO(drawn)), (0, 4000))
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    drop(phone, "long.png", file.getvalue())
    settle(phone)
    press(phone, "More")
    press(phone, "Move corners")
    for _ in range(2):
        phone.get_by_role("button", name="Zoom in").tap()

    handle = phone.get_by_role("button", name="Top left")
    expect(handle).to_be_in_viewport()
    before = handle.bounding_box()
    finger = phone.context.new_cdp_session(phone)
    for kind, shift in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60)):
        point = {"x": before["x"] + shift, "y": before["y"] + shift}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(phone.locator("#loupe")).to_be_visible()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(phone.locator("#loupe")).to_be_hidden()
    after = handle.bounding_box()
    assert [after[axis] - before[axis] for axis in "xy"] == pytest.approx([40, 40], abs=1)


def test_a_missed_board_can_be_marked_by_keyboard(phone, sample):
    drop(phone, "menu.png", sample("no-board").data)
    expect(headline(phone)).to_have_text("No board found")
    press(phone, "Mark the corners")
    handle = phone.get_by_role("button", name="Top left")
    for key, usable in (("Shift+ArrowRight", False), ("Shift+ArrowLeft", True)):
        for _ in range(30):
            handle.press(key)
        expect(phone.get_by_role("button", name="Read this board")).to_be_enabled(enabled=usable)
    phone.get_by_role("combobox", name="Size").select_option("6")
    press(phone, "Read this board")
    press(phone, "Correct")
    expect(phone.get_by_role("gridcell")).to_have_count(36)


def test_a_hint_unfolds_and_goes_on_to_the_next_step(page, sample):
    shot = sample("sudoku-light")
    first = next_step(shot.board)
    stepped = shot.board.with_symbol(first.cell, first.value, entered=True)
    choose(page, "Hint")
    drop(page, "shot.png", shot.data)
    pictures = set()
    for reason, button in zip(
        first.reasons, ("Tell me why", "Show the symbol", "Fill it in"), strict=True
    ):
        expect(page.locator("#message")).to_contain_text(reason)
        pictures.add(shown_picture(page).tobytes())
        press(page, button)
    assert len(pictures) == 3
    expect(headline(page)).to_have_text("Hint 2")
    expect(page.locator("#message")).to_contain_text(next_step(stepped).reason(1))

    press(page, "Play from here")
    expect(page.get_by_role("heading", name="Your Sudoku")).to_be_visible()
    assert shown_board(page, stepped.rules) == stepped


@pytest.mark.parametrize("secure", [True, False], ids=["desk", "plain-http"])
def test_a_typed_board_is_answered_and_copied(open_page, secure):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("window.realClipboard = navigator.clipboard")
    if not secure:
        page.evaluate("delete Navigator.prototype.clipboard")
    board = new_puzzle("fruit" if secure else "sudoku", seed=2)
    type_board(page, format_board(board, "korean"))
    expect(headline(page)).to_have_text("Here is your answer")
    press(page, "Copy as text")
    expect(page.locator("#toast")).to_contain_text("on the clipboard")
    assert parse_board(page.evaluate("realClipboard.readText()")) == board


def test_a_mistyped_board_comes_back_as_text_with_its_fault(page):
    text = f"1234\n3412\n21{MARKUP}\n4321"
    with pytest.raises(gridglance.GridglanceError) as refusal:
        parse_board(text)
    type_board(page, text)
    expect(page.get_by_role("alert")).to_contain_text(str(refusal.value)[1:])
    expect(page.get_by_role("textbox")).to_have_value(text)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_broken_file_is_named_as_text_and_the_page_goes_on(page, sample):
    data = sample("sudoku-light").data
    drop(page, f"{MARKUP}.png", data[: len(data) // 2])
    expect(page.get_by_role("alert")).to_contain_text(f"{MARKUP}.png is cut off or damaged")
    drop(page, f"{MARKUP}.png", data)
    expect(headline(page)).to_have_text("Here is your answer")
    expect(page.locator("#source-name")).to_have_text(f"{MARKUP}.png")
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_broken_file_does_not_cost_the_corrections(page):
    board = new_puzzle(seed=2)
    type_board(page, format_board(board))
    cell(page, first_given(board)).click()
    page.keyboard.press("Delete")
    drop(page, "empty.png", b"")
    expect(page.locator("#message")).to_contain_text("empty.png is empty.")
    assert shown_board(page, board.rules) == board.with_symbol(first_given(board), 0)


def test_progress_shows_and_a_lost_call_can_be_tried_again(page):
    next_call = hold(page, "result")
    type_board(page, format_board(new_puzzle(seed=2)))
    expect(page.get_by_role("progressbar")).to_be_visible()
    next_call().abort()
    expect(page.locator("#message")).to_contain_text("not answering")
    settle(page)
    page.unroute("**/page/result")
    press(page, "Try again")
    expect(headline(page)).to_have_text("Here is your answer")
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_the_printed_address_is_all_that_a_phone_needs(open_page, lan_server):
    page = open_page(re.search(r"http://127\S+", lan_server.greeting)[0])
    type_board(page, format_board(new_puzzle(seed=2)))
    expect(headline(page)).to_have_text("Here is your answer")
