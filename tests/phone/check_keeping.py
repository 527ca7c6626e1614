"""The first download, updates, and the loss of storage."""

import shutil

import pytest
from playwright.sync_api import expect

from tools.phone import site
from tools.phone.driving import hosting, post, visit

BOARD = {"mode": "answer", "text": "1.3.\n3..2\n2..3\n.3.1"}
LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing;
    await new Promise((done) => worker.addEventListener("statechange", done));
    return worker.state;
}"""
SNAPSHOT = """async (damage) => {
    const root = await navigator.storage.getDirectory();
    for await (const folder of root.values())
        for await (const file of folder.values()) {
            if (damage) {
                const stream = await file.createWritable({ keepExistingData: true });
                await stream.write(damage);
                await stream.close();
            }
            return (await file.getFile()).lastModified;
        }
}"""


@pytest.fixture
def host(app, tmp_path):
    with hosting(shutil.copytree(app, tmp_path / "app")) as running:
        yield running


@pytest.fixture
def phone(start_phone, host, tmp_path):
    started = start_phone(tmp_path / "profile", host.url)
    yield started
    started.close()


def asked_for(host, name):
    return sum(path.endswith(name) for path in host.asked)


def publish_second_version(host):
    page = host.folder / "index.html"
    page.write_text(page.read_text("utf-8").replace("<html", "<html data-second"), "utf-8")
    with (host.folder / "static/base.css").open("a") as styles:
        styles.write("/* second */")
    site.write_service_worker(host.folder)


def is_second(page):
    styles = page.evaluate("fetch('static/base.css').then((reply) => reply.text())")
    of_each = {page.locator("html[data-second]").count() == 1, "/* second */" in styles}
    assert len(of_each) == 1, "The versions are mixed."
    return of_each.pop()


def test_it_can_be_installed(phone, host):
    page = visit(phone.pages[0], host.url)
    faults = phone.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert faults["installabilityErrors"] == []


def test_a_broken_download_carries_on_and_a_picture_waits_for_it(phone, host):
    libraries, page = host.folder / "engine/libraries.pack", phone.pages[0]
    whole = libraries.read_bytes()
    libraries.write_bytes(whole[:999])
    page.goto(host.url)
    page.wait_for_selector("html[data-started]", state="attached")
    board = {"name": "board.txt", "mimeType": "text/plain", "buffer": BOARD["text"].encode()}
    page.set_input_files("#picker", board)
    expect(page.locator("#app-download")).to_contain_text("The download stopped")
    assert page.locator("html[data-offline]").count() == 0

    libraries.write_bytes(whole)
    page.locator("#app-download").get_by_role("button", name="Try again").click()
    expect(page.locator("#headline")).to_have_text("Here is your answer")
    assert (asked_for(host, "libraries.pack"), asked_for(host, "asm.wasm")) == (2, 1)


def test_an_update_is_whole_waits_for_the_player_and_keeps_their_work(phone, host):
    page = visit(phone.pages[0], host.url)
    page.locator("#samples button").first.click()
    expect(page.locator("#headline")).to_have_text("Here is your answer")
    publish_second_version(host)
    styles = host.folder / "static/base.css"
    styles.rename(host.folder / "aside")
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    assert not is_second(visit(page, host.url))

    (host.folder / "aside").rename(styles)
    page.evaluate("navigator.serviceWorker.getRegistration().then((r) => void r.update())")
    update = page.get_by_role("button", name="Update")
    other = visit(phone.new_page(), host.url)
    update.click()
    expect(page.locator("#app-update")).to_contain_text("other windows")
    assert not is_second(page)
    assert not is_second(other)

    other.close()
    host.is_cut = True
    with page.expect_navigation():
        update.click()
    assert is_second(visit(page, host.url))
    page.locator("#recent a").click()
    expect(page.locator("#headline")).to_have_text("Here is your answer")
    assert asked_for(host, "asm.wasm") == 1


def test_files_that_the_browser_has_dropped_are_fetched_again(phone, host):
    page = visit(phone.pages[0], host.url)
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    visit(page, host.url)
    host.is_cut = True
    assert post(visit(page, host.url), "result", BOARD)["status"] == "solved"


def test_it_answers_in_a_browser_with_no_service_workers(phone, host):
    phone.add_init_script("delete Navigator.prototype.serviceWorker")
    page = phone.pages[0]
    page.goto(host.url)
    expect(page.locator("#app-download")).to_contain_text("needs the network")
    assert post(page, "result", BOARD)["status"] == "solved"
    assert page.locator("html[data-offline]").count() == 0


def test_later_starts_go_on_from_the_first_ones_memory_but_deal_new_games(phone, host):
    page, games, written = phone.pages[0], set(), set()
    wanted = {"puzzle": "sudoku", "size": 9, "variant": "classic", "level": "easy"}
    for _ in range(3):
        games.add(str(post(visit(page, host.url), "game/new", wanted)["board"]))
        written.add(page.evaluate(SNAPSHOT))
    assert len(games) == 3
    assert len(written) == 1 and None not in written


@pytest.mark.parametrize(
    "damage",
    [{"type": "truncate", "size": 2**20}, {"type": "write", "position": 8, "data": "x" * 99}],
    ids=["cut off", "overwritten"],
)
def test_a_damaged_snapshot_is_made_anew(phone, host, damage):
    page = phone.pages[0]
    post(visit(page, host.url), "result", BOARD)
    damaged = page.evaluate(SNAPSHOT, damage)
    assert post(visit(page, host.url), "result", BOARD)["status"] == "solved"
    assert page.evaluate(SNAPSHOT) > damaged
