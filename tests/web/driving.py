"""What a player does and sees on the page."""

import base64
import io
import re
from dataclasses import replace

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from gridglance.overlay import clean_picture
from gridglance.solver import Board, family_named, format_board

_HAND_OVER = """([kind, files]) => {
    const data = new DataTransfer();
    for (const [name, base64] of files)
        data.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
    const settings = { bubbles: true, cancelable: true };
    document.body.dispatchEvent(kind === "drop"
        ? new DragEvent("drop", { ...settings, dataTransfer: data })
        : new ClipboardEvent("paste", { ...settings, clipboardData: data }));
}"""
_CELL_LABEL = re.compile(r"Row \d+, column \d+: (\w+)(, your entry)?")


def drop(page, name, data, kind="drop", more=()):
    files = [(name, data), *more]
    page.evaluate(_HAND_OVER, [kind, [[n, base64.b64encode(d).decode()] for n, d in files]])


def bring(page, board):
    type_board(page, format_board(board))
    settle(page)


def play(page, board):
    bring(page, board)
    press(page, "Play from here")
    expect(page.locator("#game")).to_be_visible()


def enter(page, index, key):
    cell(page, index).click()
    press(page, str(key))


def hold(page, route):
    """Keep the page's calls to a route waiting. The result waits for one, and gives it."""
    held = []
    page.route(f"**/page/{route}", lambda call: held.append(call))

    def next_call():
        while not held:
            page.wait_for_timeout(20)
        return held.pop(0)

    return next_call


def headline(page):
    return page.locator("#headline")


def empty_cells(board):
    return [index for index, symbol in enumerate(board.cells) if not symbol]


def expect_cell(page, index, words):
    expect(cell(page, index)).to_have_attribute("aria-label", re.compile(words))


def expect_to_go(page, count):
    expect(page.locator("#game-progress")).to_have_text(f"{count} cells to go")


def correct(phone, tool):
    press(phone, "Correct")
    use_tool(phone, tool)


def use_tool(page, tool):
    page.get_by_role("combobox", name="What to correct").select_option(label=tool)


def remarked(board, **changes):
    markings = replace(board.rules.markings, **changes)
    return Board(family_named(board.rules.name).rules(board.rules.size, markings), board.cells)


def expect_answer(page, is_right=True):
    settle(page)
    assert (headline(page).inner_text() == "Here is your answer") is is_right


def screenshot_of(board):
    """The board as we draw it, with nothing added."""
    file = io.BytesIO()
    Image.fromarray(clean_picture(board)[0]).save(file, "PNG", compress_level=1)
    return file.getvalue()


def type_board(page, text, puzzle=None):
    page.get_by_role("button", name="Type a board").click()
    if puzzle:
        page.get_by_role("combobox", name="Puzzle").select_option(label=puzzle)
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Use this board").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name):
    page.get_by_role("radio", name=name).check()


def settle(page):
    """Wait for a result, and for any request that will replace it."""
    expect(page).to_have_url(re.compile("#solve/"))
    expect(page.locator("#solve-view")).to_have_attribute("aria-busy", "false")


def cell(page, index):
    return page.get_by_role("gridcell").nth(index)


def shown_board(page, rules):
    """The visible board's symbols, as a screen reader hears them."""
    expect(page.get_by_role("gridcell")).to_have_count(rules.cell_count)
    labels = page.get_by_role("gridcell").evaluate_all("(all) => all.map((c) => c.ariaLabel)")
    names = ["empty", *(rules.nouns or map(str, range(1, rules.symbols + 1)))]
    heard = [_CELL_LABEL.match(label) for label in labels]
    entered = {index for index, match in enumerate(heard) if match[2]}
    return Board(rules, [names.index(match[1]) for match in heard], entered)


def shown_picture(page):
    encoded = page.locator("#picture").get_attribute("src").partition(",")[2]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded))), int)


def download(page, button):
    with page.expect_download() as waiting:
        press(page, button)
    return waiting.value


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
