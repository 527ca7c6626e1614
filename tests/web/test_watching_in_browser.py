"""Screenshots that come into a watched folder, and files that wait their turn."""

import time

import pytest
from playwright.sync_api import expect

from gridglance.web.newest import Watcher
from tests.web.driving import drop, headline, press, settle

pytestmark = pytest.mark.browser

_SET_HIDDEN = "(value) => Object.defineProperty(document, 'hidden', { value, configurable: true })"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shots").mkdir()
    return tmp_path / "shots"


@pytest.fixture
def watching(start_server, folder):
    return start_server("--watch", folder)


def arrive(server, folder, data, *names):
    """Returns once the server has listed them."""
    for name in names:
        (folder / name).write_bytes(data + name.encode())
    while not {*names} <= {*server.request("/page/arrivals").json["names"]}:
        time.sleep(0.1)


def test_the_page_shows_each_arrival_but_interrupts_no_game(watching, open_page, sample, folder):
    page = open_page(watching.url)
    expect(page.locator("#watching")).to_have_text("New screenshots in shots show up here.")
    (folder / "a menu.png").write_bytes(sample("no-board").data)
    (folder / "first.png").write_bytes(sample("sudoku-4x4").data)
    expect(page.locator("#source-name")).to_have_text("first.png")
    expect(headline(page)).to_have_text("Here is your answer")

    press(page, "Play from here")
    (folder / "second.png").write_bytes(sample("sudoku-6x6-dark").data)
    expect(page.locator("#waiting")).to_contain_text("second.png is waiting")
    expect(page.locator("#game")).to_be_visible()
    press(page, "Open")
    settle(page)
    expect(page.get_by_role("gridcell")).to_have_count(36)
    assert len(list(folder.iterdir())) == 3


def test_none_is_lost_to_a_burst_a_hidden_tab_or_a_reload(watching, open_page, sample, folder):
    page = open_page(watching.url)
    expect(page.locator("#watching")).to_be_visible()
    page.evaluate(_SET_HIDDEN, True)
    arrive(watching, folder, sample("sudoku-4x4").data, "a.png", "b.png", "c.png")
    page.evaluate(_SET_HIDDEN, False)
    settle(page)
    expect(page.locator("#waiting")).to_contain_text("and 1 other are waiting")
    page.reload()
    opened = {page.locator("#source-name:not(:empty)").inner_text()}
    for _ in range(2):
        name = page.locator("#waiting-name:not(:empty)").inner_text()
        press(page, "Open")
        expect(page.locator("#source-name")).to_have_text(name)
        settle(page)
        opened.add(name)
    expect(page.locator("#waiting")).to_be_hidden()
    assert opened == {"a.png", "b.png", "c.png"}


def test_a_new_tab_is_not_taken_over(watching, open_page, sample, folder):
    arrive(watching, folder, sample("sudoku-4x4").data, "early.png")
    first = open_page(watching.url)
    expect(first.locator("#waiting")).to_contain_text("early.png is waiting")
    expect(first.get_by_role("heading", name="Stuck on a puzzle?")).to_be_visible()
    press(first, "Open")
    settle(first)

    second = open_page(watching.url, beside=first)
    with second.expect_response("**/page/arrivals"):
        expect(second.locator("#watching")).to_be_visible()
    expect(second.locator("#waiting")).to_be_hidden()
    expect(second.get_by_role("heading", name="Stuck on a puzzle?")).to_be_visible()


def test_a_watch_that_has_ended_says_so(folder):
    watcher = Watcher(folder)
    assert watcher.listing()["ended"] is None
    folder.rmdir()
    watcher.start()
    assert watcher.listing()["ended"] == "The folder shots is no longer watched."


def test_the_page_says_when_nothing_is_watched(watching, open_page):
    page = open_page(watching.url)
    expect(page.locator("#watching")).to_contain_text("show up here")
    ended = watching.request("/page/arrivals").json | {"ended": "It is no longer watched."}
    page.route("**/page/arrivals", lambda call: call.fulfill(json=ended))
    expect(page.locator("#watching")).to_contain_text("no longer watched")
    page.route("**/page/arrivals", lambda call: call.abort())
    expect(page.locator("#watching")).to_contain_text("not answering")


def test_the_waiting_bar_covers_nothing_on_a_phone(phone):
    long_name = "Screenshot_20261229-223512_Puzzle of the day.txt"
    drop(phone, "one.txt", b"1.3.\n3..2\n2..3\n.3.1", more=[(long_name, b"1..4.4.22..3.3.1")])
    settle(phone)
    expect(phone.locator("#open-waiting")).to_be_in_viewport(ratio=1)
    above, bar, below = (
        phone.locator(s).bounding_box() for s in (".masthead", "#waiting", "#modes")
    )
    assert above["y"] + above["height"] <= bar["y"] <= below["y"] - bar["height"]
    expect(phone.locator("#carry-on")).to_be_in_viewport(ratio=0.99)
